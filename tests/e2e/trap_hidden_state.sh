# State that libc keeps for itself is an input.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/hidden_state.c" ''
same_result
helpers_worked
same_result draws
helpers_were_overruled
same_result splits
helpers_were_overruled
