# Range guards and private guards spare only the checks that cannot matter.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/guard_bounds.c" ''
same_result
helpers_worked_well
for word in seeds edges shares tables; do
  same_result "$word"
  records_were_refused
done
