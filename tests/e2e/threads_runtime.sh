# The pool keeps the contract of runtime/threads/loop_abi.h, backs off, and serves Polly's calls.
. "$(dirname "$0")/common.bash"

"$clangxx" -std=c++20 -O2 -fno-exceptions "-I$tests/.." -c "$programs/threads/by_hand.cpp"
parloom-cc by_hand.o -o app
not grep -E 'tbb|stdc' <(ldd app)
export PARLOOM_STATS=$scratch/stats.json
holds() { jq -e ".regions[] | $1" "$PARLOOM_STATS" >/dev/null || fail "$1: $(<"$PARLOOM_STATS")"; }

PARLOOM_WORKERS=1 prints '^00000000$' ./app sizes
holds '.entries == 8 and .parallel_iterations == 0 and .guard_passes == 0 and .loop_us > 0'
for workers in 2 7 128; do
  export PARLOOM_WORKERS=$workers
  prints '^00111111$' ./app sizes
  holds '.entries == 8 and .threaded_entries == 6 and .guard_passes == 6 and .guard_failures == {}'
  holds '.iterations == 108842 and .parallel_iterations == 108841 and .worker_iterations > 0'
  prints ^$ ./app many
  holds '.threaded_entries >= 8'
  PARLOOM_LOOP_BACKENDS=$'threads nests\nparallel-polly nest' prints '^44444$' ./app polly
  holds '.entries == 5 and .threaded_entries == 3 and .parallel_iterations == 34388'
done

export PARLOOM_WORKERS=2
prints ^$ ./app unsafe
holds '.guard_passes == 0 and (.guard_failures | keys == ["1"] and .["1"] < 40000)'
prints ^$ ./app shrinks
holds '.entries > 100000 and .threaded_entries < 5000'

prints '^33333$' ./app polly
PARLOOM_WORKERS=1 PARLOOM_LOOP_BACKENDS='parallel-polly nest' prints '^44444$' ./app polly
PARLOOM_LOOP_BACKENDS='' prints '^11111$' ./app polly
PARLOOM_LOOP_BACKENDS='polly a "loop"' prints '^00000000$' ./app sizes
holds '.entries == 8 and .loop_us > 0'
