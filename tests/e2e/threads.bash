# common.bash, plus building the programs that test the pool of threads from a hand-written plan.
. "$(dirname "${BASH_SOURCE[0]}")/common.bash"

cp -r "$programs/threads" "$programs/work.h" .
ulimit -c 0

# plan_threads LOOP...
plan_threads() {
  {
    echo 'version = 1'
    printf "[loops.'%s']\nbackends = ['threads']\nentry_ns = 10000000\ntrips = 1000\n" "$@"
    echo '[end]'
  } >parloom.plan
}

# build_both SOURCE [FLAGS...]: makes ./serial and ./parallel from a file in threads/.
build_both() {
  local plain=$clangxx wrapper=parloom-c++
  [[ $1 != *.c ]] || plain=$clang wrapper=parloom-cc
  "$plain" -O2 -I. "threads/$1" "${@:2}" -lm -o serial
  "$wrapper" -O2 -I. "threads/$1" "${@:2}" -lm -o parallel
}

# threaded CONDITION: an arithmetic condition holds on the last run's number of threaded `entries`.
threaded() {
  # shellcheck disable=SC2034,SC2155 # The condition reads it.
  local entries=$(stats threaded_entries)
  (($1)) || fail "line ${BASH_LINENO[0]}: not $1 in: $(cat "$scratch/stats.json")"
}
