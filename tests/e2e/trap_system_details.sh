# A failed extraction, a limit on data, a reader that never reads, and a library with its own free.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/system_details.cpp" ''
same_result
helpers_worked_well
same_in_shell "\$program | cat"
helpers_worked_well
same_in_shell "ulimit -d 204800; \$program"
[[ $(tail -n 1 "$scratch/got/.stdout") == 1 ]]

same_in_shell "mkfifo pipe; exec 3<>pipe; rm pipe; timeout --preserve-status -k 20 1 \$program floods >&3"
[[ $(<"$scratch/got/.status") == 7 ]]

echo 'void free(void *); void release(void *block) { free(block); }' | "$clang" -shared -fPIC -x c - -o deep.so
build_both system_details.cpp -DDEEP
same_result "$PWD/deep.so"
[[ $(<"$scratch/got/.status") == 0 ]]
