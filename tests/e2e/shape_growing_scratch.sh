# Scratch that grows, or is always reallocated, costs only a few records.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/growing_scratch.c" '400'
same_result 800
# It grows seven times.
counted 'accepted > 0 && refused + stopped <= 14'
(($(stats parallel_iterations) >= 80))

parallelize growing_scratch.c '400 exact'
same_result 800 exact
counted 'accepted > refused + stopped'
