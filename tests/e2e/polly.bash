# loops.bash, plus hand-written plans for Polly.
. "$(dirname "${BASH_SOURCE[0]}")/loops.bash"

# plan_nests SOURCE BACKEND FUNCTION...: plans the back end for the first loop of each function.
plan_nests() {
  source_file=${1##*/}
  cp "$1" .
  local loops
  mapfile -t loops < <(printf "$source_file:%s#1\n" "${@:3}")
  write_loop_plan "$2" 10 "${loops[@]}"
}

# same_for_all_shapes NAME...: for empty, tiny and odd sizes, and for arrays that overlap.
same_for_all_shapes() {
  local name shape
  for name in "$@"; do
    for shape in '0 0' '1 0' '3 0' '35 5' '33 -400' '40 1000' '67 0'; do
      # shellcheck disable=SC2086
      same_result "$name" $shape
    done
  done
}

# build_trapped FLAGS...: builds ./parallel, and ./trapped, which dies in any loop that Polly made.
build_trapped() {
  parloom-cc "$@" -fno-discard-value-names -S "$source_file" -o trapped.s
  parloom-cc trapped.s -o parallel
  sed -Ei '/# %polly\.(stmt|loop_header)/a ud2' trapped.s
  parloom-cc trapped.s -o trapped
}

# shellcheck disable=SC2120
reaches_polly() {
  observe "$scratch/trapped" trapped "$@" 2>/dev/null
  [[ $(<"$scratch/trapped/.status") == 132 ]]
}
