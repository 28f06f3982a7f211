# Short iterations are merged into stretches.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/short_iterations.c" '100000 8'
same_result 120001 8
helpers_worked_well
same_result 3 20000
