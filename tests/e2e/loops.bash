# common.bash, plus building from a hand-written plan for proved loops, and what threads must have
# done in the last run of `same_result`.
. "$(dirname "${BASH_SOURCE[0]}")/common.bash"

# plan_loops SOURCE: plans threads for the first loop of each function that is marked LOOP.
plan_loops() {
  source_file=${1##*/}
  cp "$1" "$programs/loops/loops.h" .
  local loops
  mapfile -t loops < <(sed -En "s/^LOOP [a-z]+ \*?([a-z_]+)\(.*/$source_file:\1#1/p" "$source_file")
  write_loop_plan threads 10 "${loops[@]}"
}

# loop_stats CONDITION NAME...: a jq condition holds for each of these loops. A function's name
# stands for its first loop.
loop_stats() {
  local name
  for name in "${@:2}"; do
    [[ $name == *#* ]] || name+='#1'
    jq -e --arg name "$source_file:$name" ".regions[\$name] | $1" "$scratch/stats.json" >/dev/null ||
      fail "line ${BASH_LINENO[1]}: not $1 for $name in: $(grep -F "$name" "$scratch/stats.json")"
  done
}

ran_on_threads() { loop_stats '.parallel_iterations > 0' "$@"; }
guard_refused() { loop_stats '.parallel_iterations == 0 and (.guard_failures | length) > 0' "$@"; }
