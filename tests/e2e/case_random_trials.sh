# A loop with a head, a body and a tail.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/random_trials.c" '1500'
same_result 2000
helpers_worked_well
