# common.bash, plus building from a hand-written plan for proved loops, and what threads must have
# done in the last run of `same_result`.
. "$(dirname "${BASH_SOURCE[0]}")/common.bash"

# plan_loops SOURCE: plans threads for the first loop of each function that is marked LOOP.
plan_loops() {
  source_file=${1##*/}
  cp "$1" "$programs/loops/loops.h" .
  {
    echo 'version = 1'
    sed -En "s/^LOOP [a-z]+ \*?([a-z_]+)\(.*/[loops.'$source_file:\1#1']\n\
backends = ['threads']\nentry_ns = 10000000\ntrips = 10/p" "$source_file"
    echo '[end]'
  } >parloom.plan
}

# build_both FLAGS...
build_both() {
  local plain=$clangxx wrapper=parloom-c++
  [[ $source_file != *.c ]] || plain=$clang wrapper=parloom-cc
  "$plain" "$@" "$source_file" -lm -o serial
  "$wrapper" "$@" "$source_file" -lm -o parallel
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
