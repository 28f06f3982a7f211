# A tail that throws undoes the record.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/throwing_tail.cpp" '1000'
for capacity in 200 240; do
  same_result $capacity
  helpers_worked
done
