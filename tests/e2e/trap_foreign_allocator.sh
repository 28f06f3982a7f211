# Under another malloc, preloaded or linked in, the program runs serially.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/allocating.c" ''
same_result
helpers_worked

"$clang" -O2 -shared -fPIC "$programs/traps/bump_allocator.c" -o libbump.so
same_in_shell "LD_PRELOAD=$PWD/libbump.so \$program"
grep -qx '300 blocks' "$scratch/got/.stdout"
ran_serially

build_both allocating.c -L. -lbump "-Wl,-rpath,$PWD"
same_result
grep -qx '300 blocks' "$scratch/got/.stdout"
ran_serially

build_both allocating.c "$programs/traps/bump_allocator.c"
same_result
grep -qx '300 blocks' "$scratch/got/.stdout"
ran_serially
