# A region may run on any stack, and be left and resumed by swapcontext.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/other_stacks.c" ''
same_result switches
helpers_worked
