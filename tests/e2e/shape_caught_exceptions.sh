# A throw that its iteration catches is no exit from the loop.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/caught_exceptions.cpp" ''
same_result throws
helpers_worked_well
