# With a glibc or libstdc++ that the models were not written for, no helper starts. With another
# oneTBB or Open MPI, no thread or rank does.
. "$(dirname "$0")/speculation.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

parallelize "$programs/cases/containers.cpp" 70
same_result 100
helpers_worked

# as_version LIBRARY OLD NEW: with a copy of it that claims to be another release.
as_version() {
  mkdir "$1"
  sed "s/$2\x00/$3\x00/g" "$("$clang" "-print-file-name=$1")" >"$1/$1"
  same_in_shell "LD_LIBRARY_PATH=$PWD/$1 \$program 100"
  [[ $(<"$scratch/got/.status") == 0 ]]
  counted 'accepted + refused + stopped == 0'
  (($(stats threaded_entries) == 0))
}
as_version libc.so.6 ' 2.36' ' 2.99'
as_version libstdc++.so.6 GLIBCXX_3.4.12 GLIBCXX_3.4.31

cp -r "$programs/threads" .
write_loop_plan threads 1000 threads/processes.c:fill#1
build_both threads/processes.c
same_result 100
(($(stats threaded_entries) > 0))
as_version libtbb.so.12 2021.8 2021.9

cp "$programs/mpi/as_one.c" .
echo 60001 >size
distribute "print <size" as_one.c
echo 'int MPI_Get_library_version(char *text, int *length) { __builtin_strcpy(text, "Open MPI v5.0.0"); return 0; }' |
  "$clang" -shared -fPIC -x c - -o other_mpi.so
input=$PWD/size
same_on_ranks 2 print
(($(stats distributed_entries) > 0))
LD_PRELOAD=$PWD/other_mpi.so same_on_ranks 2 print
[[ ! -f $scratch/stats.json ]]
