# Signals reach the program as they would have, and no helper handles one.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/signals.c" ''
same_result ticks
helpers_worked
same_result raises
helpers_were_overruled
# What was still in stdout's buffer is lost, and no more.
same_result dies
[[ $(<"$scratch/got/.status") == 143 ]]
