# A fault happens in the program, at the iteration that causes it.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/faults.c" ''
ulimit -c 0
same_result
helpers_worked
same_result lazy
helpers_were_stopped
same_result divides
[[ $(<"$scratch/got/.status") == 136 ]]
same_result protects
[[ $(<"$scratch/got/.status") == 139 ]]
