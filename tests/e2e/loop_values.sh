# Reductions, private variables, last values and errno end as they do serially.
. "$(dirname "$0")/loops.bash"

plan_loops "$programs/loops/values.c"
for flags in '-O2 -fno-strict-aliasing' '-O3 -march=native -g'; do
  # shellcheck disable=SC2086
  build_both "$source_file" $flags
  for limit in 20 -100 1000; do
    same_result 200000 "$limit"
    ran_on_threads counted first_least last_greatest in_order global_temporaries scratch \
      own_array inductions packed stepping logarithms
  done
  for count in 0 1 2 21; do
    same_result "$count" 0
  done
done
