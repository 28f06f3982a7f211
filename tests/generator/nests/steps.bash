# What the scripts that compare one loop program share. They set $seed, $kept and $language.
# shellcheck disable=SC2154

# give_up VERDICT DETAIL
give_up() {
  mkdir -p "$kept/$seed"
  cp -r "$scratch"/project/* "$kept/$seed"
  echo "$seed $language $1 $2; see $kept/$seed"
  exit 0
}

# step VERDICT COMMAND...
step() {
  echo "${*:2}" >>commands
  "${@:2}" >>log 2>&1 || give_up "$1" "$(grep -m 1 -iE 'error|assert' log)"
}

first_difference() { awk '(getline line <"got") <= 0 || line != $0 { print $1; exit }' expected; }
