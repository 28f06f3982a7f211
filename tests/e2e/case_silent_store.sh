# A store counts even if the helper saw the same value there.
. "$(dirname "$0")/speculation.bash"

parallelize "$programs/cases/silent_store.c" '300 300 300'
# Some of these pairs fall on both sides of a stretch's start.
for raise in 100 130 160 190; do
  same_result 300 $raise $((raise + 35))
  helpers_worked
done
