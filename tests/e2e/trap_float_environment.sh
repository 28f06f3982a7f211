# Helpers round as the program does, and the flags that they raise reach it.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/float_environment.c" ''
same_result upward divides
helpers_worked
same_result switches
helpers_were_overruled
same_result divides polls
helpers_were_overruled
