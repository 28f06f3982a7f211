# Siblings that turn out to depend on each other run in order.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/dependent_siblings.c" ''
same_result collides
helpers_worked
same_result chains
records_were_refused
same_result quits
