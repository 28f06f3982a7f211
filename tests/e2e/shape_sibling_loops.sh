# Loops behind a test of their trip count can be siblings.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/sibling_loops.c" '60000000 60000000'
same_result 70000000 50000000
helpers_worked
same_result 0 1000
same_result 20000000 0
