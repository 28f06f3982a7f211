# Scratch that is read before it is written is an input.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/stale_scratch.c" '300 0'
same_result 300 0
helpers_worked_well
same_result 400 1
helpers_worked
same_result 400 2
records_were_refused
