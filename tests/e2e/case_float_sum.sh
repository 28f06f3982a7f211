# A floating-point sum keeps its last bit.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/float_sum.c" '3000'
same_result 4000
helpers_worked_well
