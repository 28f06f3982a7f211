# A callee may call setjmp. A longjmp finds the place that the serial program would.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/library/jumps.c" ''
same_result
helpers_worked_well
same_result fails
helpers_worked
same_result returns
helpers_worked
