# Helpers that are killed or stopped, and calls of fork and mmap that fail, cost only time.
. "$(dirname "$0")/faults.bash"

same_result
used_helpers_and_threads
for fault in kill stop fork mmap; do
  injected=0 accepted=0
  for seed in $(seq "${SEEDS:-12}"); do
    under $fault "$seed"
    diff -r "$scratch/expected" "$scratch/got" >&2 || fail "other result under $fault with seed $seed"
  done
  ((injected > 0 && accepted > 0)) || fail "$fault: $injected faults, $accepted records accepted"
done
