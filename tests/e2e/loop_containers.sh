# Vectors, iterators, index arrays and row pointers, with and without a hidden dependence.
. "$(dirname "$0")/loops.bash"

plan_loops "$programs/loops/containers.cpp"
build_both "$source_file"
same_result 0
ran_on_threads range_for all_pairs bytes scatter sparse rows ragged checked subtract_row waves
same_result 1
guard_refused range_for scatter sparse
same_result 2
guard_refused rows subtract_row
same_result 3
guard_refused checked

build_both "$source_file" -fno-strict-aliasing
same_result 2
guard_refused subtract_row
