# Helpers use cin, cout, cerr, a file stream and string streams.
. "$(dirname "${BASH_SOURCE[0]}")/library.bash"

make_text 2000 >train.txt
make_text 700 >short.txt
parallelize "$programs/library/streams.cpp" "<train.txt"
input=$PWD/short.txt same_result
calls_were_modelled
input=$PWD/train.txt same_result unsynced
calls_were_modelled

same_in_shell "cat $PWD/short.txt | \$program"
helpers_were_stopped

# Output begins to fail in the middle of the loop, at a place that depends on the limit.
for blocks in 13 15 17; do
  same_in_shell "trap '' XFSZ; ulimit -f $blocks; \$program <$PWD/train.txt"
  helpers_worked
  (($(stat -c %s "$scratch/got/.stdout") == 1024 * blocks))
done
