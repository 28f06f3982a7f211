# Two calls and a loop run side by side.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/sibling_calls.c" '60000000'
same_result 80000000
helpers_worked
