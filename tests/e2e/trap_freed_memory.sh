# Checking a record stops at the first mismatch, before an address that is gone.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/freed_memory.c" ''
same_result
helpers_worked
same_result replaces
helpers_were_overruled
same_result grows
helpers_were_overruled
