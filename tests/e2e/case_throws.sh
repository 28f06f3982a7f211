# Nothing after the iteration that throws may show.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/throws.cpp" '300 300'
same_result 400 277
helpers_worked
same_result 400 0
