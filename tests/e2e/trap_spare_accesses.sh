# A loop loses its spare accesses only where its arrays are apart.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/spare_accesses.c" ''
same_result
helpers_worked_well
same_result overlaps
helpers_worked_well
