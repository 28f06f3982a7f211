# Helpers predict rand, drand48 and a shuffle.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/random_head.c" '1'
reported 'any(.regions[]; .parallel and (.head | length > 0))'
same_result 2
helpers_worked_well
