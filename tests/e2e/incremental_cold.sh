# Edits that leave the hot regions alone cost the user's own build, and no training.
# shellcheck source=incremental.bash
source "$(dirname "$0")/incremental.bash"

build
cp parloom.plan first.plan

build
said 'no code has changed'
did_not_train
compiled

# Comments shift the lines in the report, and the one that `assert` passes on.
sed -i -e '1i // One more line.' -e 's|^    assert|    // Two more.\n\n&|' main.c
build
said 'no code has changed'
did_not_train
compiled main.c
reported ".regions[] | select(.region == \"main.c:main#1\") | .line == $(line_of 'first loop')
  and any(.tail[]; .line == $(line_of 'its tail'))"

# It is inlined into the function that holds the hot loop.
sed -i 's|printf("%ld items\\n", count);|\n  puts("hello");\n  printf("%ld things\\n", count + 1);\n|' main.c
build
said "edited: 'greet'"
said 'no hot region is affected'
did_not_train
compiled main.c

sed -i 's/ of %s: %lx/ for %s: %lu/' report.c
build
said "edited: 'report'"
did_not_train
compiled report.c

# The hot loop may call it, but its effects are the same.
sed -i 's/odd item/strange item/' report.c
build
said "edited: 'complain'"
did_not_train

# The user builds in between.
sed -i 's/ for %s/ from %s/' report.c
make CC=parloom-cc
build
said "edited: 'report'"
did_not_train
not grep -q 'main\.c' .parloom/logs/build.log

# A build that fails loses nothing.
cp report.c report.good
echo 'int broken(' >>report.c
refuses 'report.c:.*error' parloom build --no-timing
mv report.good report.c
build
did_not_train

# Only a fingerprint has changed, since the hot loop may call `complain`.
diff <(sed '/^.fingerprints/,/^$/d' first.plan) <(sed '/^.fingerprints/,/^$/d' parloom.plan)
is_right
equals_full_run
