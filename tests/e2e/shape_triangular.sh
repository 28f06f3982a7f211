# A triangular nest runs in helpers, down to its empty last row.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/triangular.c" '36'
same_result 45
helpers_worked_well
for size in 0 1 2; do same_result $size; done
