# Nothing moves ahead of an error check, off the caller's stack, or into another rounding.
. "$(dirname "$0")/loops.bash"

plan_loops "$programs/loops/hazards.cpp"
build_both "$source_file"
same_result 0
ran_on_threads checked_load endless_count null_scale sines
loop_stats '. == null' lasting_stack reordered_sum
for fault in 1 2 3; do
  same_result "$fault"
done
build_both "$source_file" -fveclib=libmvec -fno-math-errno
same_result 0
