# speculation.bash, with ./serial and ./parallel calling a library that plain Clang built.
. "$(dirname "${BASH_SOURCE[0]}")/speculation.bash"

# build_library [FLAGS...]
# shellcheck disable=SC2120
build_library() {
  "$clang" -O2 "-I$programs" -fPIC -shared "$programs/foreign/library.c" "$@" -o libgrind.so
}

# last_refusal_was PATTERN
last_refusal_was() {
  prints "$1" jq -r '.regions[].last_refusal' "$scratch/stats.json"
}

build_library
parallelize "$programs/foreign/caller.c" 'callback 0 100' "-I$programs/foreign" -L. -lgrind \
  "-Wl,-rpath,$PWD"
