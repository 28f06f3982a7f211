# Long doubles, 128-bit integers, vectors and bit-fields cross a stretch intact.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/wide_values.c" '' -march=native
same_result
helpers_worked
