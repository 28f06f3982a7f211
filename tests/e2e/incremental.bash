# Sourced in place of common.bash by the tests of incremental builds. The test then starts in a copy
# of programs/edited. They count builds and training runs, and time nothing.
# shellcheck source=common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

cp "$programs/edited"/* .
training='echo >>runs; ./app 400'
build_command=(make)

# build [OPTION...]: `said` then looks at what it printed.
# shellcheck disable=SC2120
build() {
  : >runs
  prints . parloom build --no-timing "$@" --train "$training" -- "${build_command[@]}"
  reported ".training_runs == $(wc -l <runs)"
}

did_not_say() { not grep -Eq -- "$1" "$scratch/said"; }
did_not_train() { reported '.training_runs == 0 and .builds == 1'; }

# compiled [SOURCE...]: the last build command compiled exactly these.
compiled() {
  [[ $(grep -o '[a-z]*\.c\b' .parloom/logs/build.log | sort | xargs) == "$*" ]] ||
    fail "not just '$*' in: $(cat .parloom/logs/build.log)"
}

line_of() { sed -n "/$1/=" main.c; }

# is_right: on a new input ./app does what a plain build of the sources does, and both hot loops run
# in parallel.
is_right() {
  "$clang" -O2 ./*.c -o "$scratch/serial"
  rm -f "$scratch/stats.json"
  [[ $(PARLOOM_WORKERS=2 PARLOOM_STATS=$scratch/stats.json ./app 1600) == "$("$scratch/serial" 1600)" ]]
  jq -e '[.regions[] | select(.parallel_iterations > 0)] | length == 2' "$scratch/stats.json" \
    >/dev/null || fail "not two parallel regions in: $(cat "$scratch/stats.json")"
}

# The plan without its timings, and the places of the parallel regions and their parts.
findings() {
  grep -Ev '^(iteration_ns|entry_ns) =' parloom.plan
  parloom report --json |
    jq -c '.regions[] | select(.parallel) | [.region, .file, .line, .last_line, .head, .tail]' | sort
}

equals_full_run() {
  findings >"$scratch/incremental"
  build --full
  said 'tracing the dependences'
  findings | diff "$scratch/incremental" -
}
