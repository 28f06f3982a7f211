# With a glibc or libstdc++ that the models were not written for, no helper starts.
. "$(dirname "$0")/speculation.bash"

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
}
as_version libc.so.6 ' 2.36' ' 2.99'
as_version libstdc++.so.6 GLIBCXX_3.4.12 GLIBCXX_3.4.31
