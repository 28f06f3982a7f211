# Helpers read ahead in a file, and their output comes in order.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/line_filter.c" '200'
same_result 300
helpers_worked_well
