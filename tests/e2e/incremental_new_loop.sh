# A cold function that gains a loop may now be hot.
# shellcheck source=incremental.bash
source "$(dirname "$0")/incremental.bash"

# This build always compiles everything.
build_command=(parloom-cc -O2 main.c score.c report.c -o app)
build
build
did_not_train
sed -i 's/ of %s/ for %s/' report.c
build
did_not_train
is_right

sed -i 's/{ printf(TITLE/{\n  for (int i = 0; i < 100; i++)\n    digest = digest * 5 + shuffle(i);\n  printf(TITLE/' report.c
build
said "timing the program again: 'report' has a new loop"
said 'keeping the dependence samples of'
reported '.regions | any(.file == "report.c" and .parallel)'
equals_full_run
