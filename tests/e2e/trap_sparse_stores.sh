# Masked loads and stores count for their active lanes, and only for those.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/sparse_stores.c" '' -O3 -march=native
same_result
helpers_worked
same_result gathers
records_were_refused
