# Helpers cannot reach shared memory, and a mapped file's changes count.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/shared_mapping.c" ''
same_result
helpers_worked
same_result shared
helpers_were_stopped
same_result writes
helpers_were_overruled
