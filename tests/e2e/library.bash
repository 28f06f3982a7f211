# speculation.bash, plus what the tests of library calls share.
. "$(dirname "${BASH_SOURCE[0]}")/speculation.bash"

# No call ended a stretch, and most records held.
calls_were_modelled() { counted 'stopped == 0 && accepted > refused'; }

# make_text LINES: numbers and words, in lines that are now and then long.
make_text() {
  awk -v lines="$1" 'BEGIN {
    for (i = 0; i < lines; i++) {
      printf "%d %.3f word%d", i * 7919 % 100003, i / 7, i
      for (k = i % 97 == 0 ? 700 : i % 23; k > 0; k--) printf "x"
      printf " -%d end\n", i
    }
  }'
}
