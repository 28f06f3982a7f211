# The program replays the tails of a helper's iterations, in order.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/tails.c" '300'
reported 'any(.regions[]; .parallel and (.tail | length > 0))'
same_result 500
helpers_worked_well
