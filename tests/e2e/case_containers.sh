# Containers, a virtual call and iostreams run in helpers.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/containers.cpp" '70'
same_result 100
helpers_worked_well
