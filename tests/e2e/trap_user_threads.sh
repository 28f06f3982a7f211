# Atomics are ordinary accesses until the program starts a thread. Then it runs serially.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/user_threads.c" '' -pthread
same_result
helpers_worked
same_result midway
helpers_worked
same_result before
ran_serially
