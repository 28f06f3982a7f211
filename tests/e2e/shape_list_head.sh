# Helpers walk a list, and follow a recurrence, to their ends.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/list_head.c" '200 871'
same_result 300 1
helpers_worked_well
same_result 0 77031
helpers_worked_well
