# A region may be entered from its own body, in the program and in a helper.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/recursion.c" ''
same_result nests
helpers_worked
