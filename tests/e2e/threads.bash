# common.bash, plus building the programs that test the pool of threads from a hand-written plan.
. "$(dirname "${BASH_SOURCE[0]}")/common.bash"

cp -r "$programs/threads" "$programs/work.h" .
ulimit -c 0

# plan_threads LOOP...
plan_threads() { write_loop_plan threads 1000 "$@"; }

# threaded CONDITION: an arithmetic condition holds on the last run's number of threaded `entries`.
threaded() {
  # shellcheck disable=SC2034,SC2155 # The condition reads it.
  local entries=$(stats threaded_entries)
  (($1)) || fail "line ${BASH_LINENO[0]}: not $1 in: $(cat "$scratch/stats.json")"
}
