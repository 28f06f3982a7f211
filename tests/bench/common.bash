# What the benchmark's scripts share.
# shellcheck disable=SC2154

# For a script that defines `usage`.
bad_usage() {
  echo "bench: $1" >&2
  usage >&2
  exit 2
}

# For one that measures $name, and keeps its terminal in the descriptor $terminal.
progress() { echo "$name: $*" >&"$terminal"; }

# seconds FILE COMMAND...: appends the command's wall-clock time to FILE.
seconds() {
  local start=$EPOCHREALTIME
  "${@:2}" || return
  jq -n "$EPOCHREALTIME - $start" >>"$1"
}

# describe_machine RUNS
describe_machine() {
  echo "$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo), $(nproc) cores, best of $1 runs."
}
