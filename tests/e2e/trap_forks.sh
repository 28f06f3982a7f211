# fork, system and exec inside a region neither see nor inherit a helper.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/forks.c" ''
same_result forks
helpers_worked
same_result runs
helpers_worked
same_result execs
grep -q 'any child: -1' "$scratch/got/.stdout"
