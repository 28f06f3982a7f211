# Only the stack below the region is private.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/own_frame.c" ''
same_result
helpers_worked
for place in frame caller array register; do
  same_result $place
  records_were_refused
done
