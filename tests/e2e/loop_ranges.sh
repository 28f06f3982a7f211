# A guard lets loops onto threads just when their ranges are apart.
. "$(dirname "$0")/loops.bash"

plan_loops "$programs/loops/ranges.c"
for flags in -O1 '-O2 -fno-strict-aliasing' '-O3 -march=native -g'; do
  # shellcheck disable=SC2086
  build_both "$source_file" $flags
  for stride in 300 -301; do
    same_result "$stride" 90000
    ran_on_threads strided overlapping columns triangle wrapping own_bound never_loaded
  done
  same_result 299 -1
  guard_refused strided overlapping columns triangle wrapping own_bound
  loop_stats '.parallel_iterations == 0' never_loaded
  same_result 0 1
  guard_refused strided overlapping triangle
done
