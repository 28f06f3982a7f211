# A guard lets loops onto threads just when their ranges are apart.
. "$(dirname "$0")/loops.bash"

plan_loops "$programs/loops/ranges.c"
for flags in -O1 '-O2 -fno-strict-aliasing' '-O3 -march=native -g'; do
  # shellcheck disable=SC2086
  build_both $flags
  for stride in 300 -301; do
    same_result "$stride" 90000
    ran_on_threads strided overlapping columns triangle wrapping own_bound never_loaded
  done
  for stride in 299 0; do
    same_result "$stride" -1
    guard_refused strided overlapping columns wrapping
    loop_stats '.parallel_iterations == 0' own_bound never_loaded
  done
done
