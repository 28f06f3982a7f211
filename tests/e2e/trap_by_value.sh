# A structure passed by value counts as read.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/by_value.c" ''
same_result
helpers_worked
same_result chains
records_were_refused
same_result chains variadic
helpers_were_overruled
