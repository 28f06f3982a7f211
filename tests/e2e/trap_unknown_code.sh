# Unknown code ends a stretch.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/unknown_code.c" ''
same_result
helpers_worked
for code in assembly kernel; do
  same_result $code
  helpers_were_overruled
done
same_result library
