# Thread-locals are tracked.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/thread_local.c" ''
same_result
helpers_worked
same_result chains
records_were_refused
