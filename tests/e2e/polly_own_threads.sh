# The buffers of a matrix product are neither on the stack nor used by two threads at once.
. "$(dirname "$0")/polly.bash"

plan_nests "$programs/polly/own_threads.c" polly product
"$clang" -O2 own_threads.c -o serial
build_trapped -O2
grep -q parloom.packed trapped.s
reaches_polly
same_result
