# Polly's code gives the same bits. It runs if the arrays lie apart, and only then.
. "$(dirname "$0")/polly.bash"

nests=(product summed_product triangular_product stencil factorization column_sums partial_update)
plan_nests "$programs/polly/nests.c" polly "${nests[@]}"
build_both "$source_file" -g
same_for_all_shapes "${nests[@]}"

plan_nests "$programs/polly/nests.c" polly "${nests[@]}" fixed_product
flags=(-O3 -march=native)
"$clang" "${flags[@]}" nests.c -o serial
build_trapped "${flags[@]}"
same_for_all_shapes "${nests[@]}" fixed_product
for nest in "${nests[@]}" fixed_product; do
  reaches_polly "$nest" 67 0 || fail "Polly's code for $nest did not run"
done
not reaches_polly product 35 5
not reaches_polly stencil 33 -400
not reaches_polly partial_update 40 -400
