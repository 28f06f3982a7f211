# Siblings inside a serial loop run side by side on every trip.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/repeated_siblings.c" '8'
reported 'any(.regions[]; .parallel and .kind == "siblings")'
same_result 12
helpers_worked_well
