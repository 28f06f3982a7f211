# Time does not go back between the program's iterations and a helper's.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/clock_order.c" ''
same_result
helpers_worked_well
