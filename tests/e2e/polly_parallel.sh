# Polly's parallel loops give the same bits, and run on Parloom's threads.
. "$(dirname "$0")/polly.bash"

check() {
  build_both "$source_file" "$@"
  not grep -q libgomp <(readelf -d parallel)
  for nest in "${nests[@]}"; do
    same_for_all_shapes "$nest"
    same_result "$nest" 301 0
    ran_on_threads "$nest"
  done
}

nests=(summed_product triangular_product stencil column_sums partial_update)
plan_nests "$programs/polly/nests.c" parallel-polly "${nests[@]}"
check -O2
same_result stencil 301 5
loop_stats '.parallel_iterations == 0' stencil

nests=(product triangular_product stencil column_sums)
plan_nests "$programs/polly/nests.c" parallel-polly "${nests[@]}"
check -O3 -march=native -g
