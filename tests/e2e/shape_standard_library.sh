# Ordinary C++ in the head, the body and the tail.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/standard_library.cpp" ''
same_result another seed
helpers_worked_well
same_result throws
