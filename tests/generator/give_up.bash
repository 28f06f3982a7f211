# For the scripts that compare one generated program. They set $seed, $kept and $language.
# shellcheck disable=SC2154

# give_up VERDICT DETAIL: keeps the program and both results, and ends the script.
give_up() {
  mkdir -p "$kept/$seed"
  cp -r "$scratch"/* "$kept/$seed"
  echo "$seed $language $1 $2; see $kept/$seed"
  exit 0
}
