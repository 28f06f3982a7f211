# A call through a pointer reaches the clone of its real target, or stops.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/indirect_calls.c" ''
same_result
helpers_worked_well
same_result stateful
helpers_were_overruled
same_result library
