# Iterations that training saw as independent turn out to share slots.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/late_dependence.c" '300 300'
same_result 400 400
helpers_worked_well
same_result 400 397
helpers_worked
same_result 300 1
records_were_refused
