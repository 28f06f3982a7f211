# common.bash, plus a program with both helpers and threads, for the tests of faults.
. "$(dirname "${BASH_SOURCE[0]}")/common.bash"

PATH=$build_dir/tests:$PATH
ulimit -c 0
parallelize "$programs/faults/victim.c" ''

used_helpers_and_threads() {
  (($(stats accepted) > 0 && $(stats threaded_entries) > 0)) ||
    fail "line ${BASH_LINENO[0]}: $(cat "$scratch/stats.json")"
}

# under FAULT SEED [ARGUMENT...]: runs ./parallel under tests/faults/inject.cpp, as `observe` would
# into $scratch/got, and adds to the sums `injected` and `accepted`.
under() {
  rm -f "$scratch/stats.json"
  PARLOOM_WORKERS=$((2 + $2 % 2)) PARLOOM_STATS=$scratch/stats.json observe "$scratch/got" \
    "$build_dir/tests/inject-faults" "$1" "$2" "$scratch/injected" "$PWD/parallel" "${@:3}"
  injected=$((${injected:-0} + $(<"$scratch/injected")))
  [[ ! -f $scratch/stats.json ]] || accepted=$((${accepted:-0} + $(stats accepted)))
}
