# Scratch that grows, or is always reallocated, costs only a few records.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/shapes/growing_scratch.c" '400'
same_result 800
counted 'accepted > refused + stopped'

parallelize growing_scratch.c '400 exact'
same_result 800 exact
counted 'accepted > refused + stopped'
