# Sourced by every end-to-end test. The test then runs in an empty folder, with the built commands
# on PATH, and fails at the first command that does.
# To run one alone: PARLOOM_BUILD_DIR=build bash tests/e2e/NAME.sh
set -eEuo pipefail
trap 'echo "FAILED at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR

tests=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
programs=$tests/programs
build_dir=$(realpath "${PARLOOM_BUILD_DIR:?must name the build folder}")
llvm_version=$(sed -n 's/^set(PARLOOM_LLVM_VERSION \(.*\))/\1/p' "$tests/../CMakeLists.txt")
clang=clang-$llvm_version
clangxx=clang++-$llvm_version
PATH=$build_dir/bin:$PATH
unset "${!PARLOOM_@}" CC CXX CFLAGS CXXFLAGS LDFLAGS MAKEFLAGS
export LC_ALL=C

scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch/data
mkdir "$scratch/project"
cd "$scratch/project"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# not COMMAND...: unlike `!`, this ends the test when the command succeeds.
not() {
  if "$@"; then fail "should have failed: $*"; fi
}

# prints PATTERN COMMAND...: the command succeeds, and its output matches the extended regex.
prints() {
  "${@:2}" >"$scratch/said" 2>&1 || fail "${*:2}: $(cat "$scratch/said")"
  said "$1"
}

# refuses PATTERN COMMAND...: the command fails, and its output matches.
refuses() {
  if "${@:2}" >"$scratch/said" 2>&1; then fail "should have failed: ${*:2}"; fi
  said "$1"
}

# said PATTERN: the output of the last `prints`, `refuses` or `parallelize` matches.
said() {
  grep -Eq -- "$1" "$scratch/said" || fail "no '$1' in: $(cat "$scratch/said")"
}

# choose_compilers SOURCE: sets `plain` and `wrapper` for its language.
choose_compilers() {
  plain=$clangxx wrapper=parloom-c++
  [[ $1 != *.c ]] || plain=$clang wrapper=parloom-cc
}

# build_both SOURCE [FLAGS...]: builds ./serial with plain Clang, and ./parallel from the plan alone.
build_both() {
  local plain wrapper
  choose_compilers "$1"
  "$plain" -O2 "-I$programs" "$@" -lm -o serial
  "$wrapper" -O2 "-I$programs" "$@" -lm -o parallel
}

# write_loop_plan BACKEND TRIPS LOOP...
write_loop_plan() {
  {
    echo 'version = 1'
    printf "[loops.'%s']\nbackends = ['$1']\nentry_ns = 10000000\ntrips = $2\n" "${@:3}"
    echo '[end]'
  } >parloom.plan
}

# parallelize SOURCE TRAINING_ARGUMENTS [FLAGS...]: builds ./serial with plain Clang, and
# ./parallel with `parloom build`. No region is dropped for its speed.
parallelize() {
  local source=${1##*/} plain wrapper
  choose_compilers "$source"
  [[ $1 -ef $source ]] || cp "$1" "$source"
  local flags=(-O2 "-I$programs" "$source" "${@:3}" -lm)
  "$plain" "${flags[@]}" -o serial
  prints . parloom build --no-timing --train "./parallel $2" -- "$wrapper" "${flags[@]}" -o parallel
}

# observe FOLDER PROGRAM ARGUMENTS...: keeps the program's files, output and status in FOLDER.
observe() {
  local folder=$1 program status=0
  program=$(realpath "$2")
  rm -rf "$folder" && mkdir "$folder"
  (cd "$folder" && timeout 120 "$program" "${@:3}" >.stdout 2>.stderr <"${input:-/dev/null}") ||
    status=$?
  echo "$status" >"$folder/.status"
}

# same_result ARGUMENTS...: ./parallel behaves as ./serial with 1, 5 and 2 workers. Each runs in an
# empty folder, reading the absolute path $input if set. `stats` then describes the last run.
# shellcheck disable=SC2120
same_result() {
  local workers
  observe "$scratch/expected" serial "$@"
  for workers in 1 5 2; do
    rm -f "$scratch/stats.json"
    PARLOOM_WORKERS=$workers PARLOOM_STATS=$scratch/stats.json observe "$scratch/got" parallel "$@"
    diff -r "$scratch/expected" "$scratch/got" || fail "other result with $workers workers on: $*"
  done
}

# same_in_shell COMMAND: like `same_result`, for a shell command in which $program is the program.
same_in_shell() {
  local project=$PWD build
  mkdir -p "$scratch/shell" && cd "$scratch/shell"
  for build in serial parallel; do
    printf '#!/bin/bash\nprogram=%q\n%s\n' "$project/$build" "$1" >"$build"
    chmod +x "$build"
  done
  same_result
  cd "$project"
}

# stats FIELD [FILE]: the field's sum over all regions in a PARLOOM_STATS file.
stats() {
  jq --arg field "$1" '[.regions[][$field]] | add // 0' "${2:-$scratch/stats.json}"
}

# reported JQ_CONDITION: the condition holds for `parloom report --json`.
reported() {
  parloom report --json | jq -e "$1" >/dev/null || fail "not $1 in: $(parloom report --json)"
}
