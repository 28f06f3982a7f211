# Counters inside the body do not conflict.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/counters.c" ''
same_result
helpers_worked_well
