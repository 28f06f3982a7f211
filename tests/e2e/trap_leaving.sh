# After exit, longjmp or abort, nothing of a later iteration shows.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/traps/leaving.c" ''
ulimit -c 0
# One of the two iterations is likely to be in a helper's stretch.
for iteration in 200 240; do
  for part in body tail; do
    for how in exit longjmp; do
      same_result $iteration $part $how
      helpers_worked
    done
  done
  same_result $iteration tail abort
done
