# No helper holds either end of a pipe open.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/pipes.c" ''
same_result closes
helpers_worked
same_result breaks ignores
helpers_worked
same_result breaks
[[ $(<"$scratch/got/.status") == 141 ]]
same_result breaks handles
[[ $(<"$scratch/got/.status") == 11 ]]
