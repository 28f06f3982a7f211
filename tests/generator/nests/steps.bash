# What the scripts that compare one loop program share.
# shellcheck disable=SC2154

# shellcheck source=../give_up.bash
. "$tests/generator/give_up.bash"

# step VERDICT COMMAND...
step() {
  echo "${*:2}" >>commands
  "${@:2}" >>log 2>&1 || give_up "$1" "$(grep -m 1 -iE 'error|assert' log)"
}

first_difference() { awk '(getline line <"got") <= 0 || line != $0 { print $1; exit }' expected; }
