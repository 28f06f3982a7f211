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

# If memory runs out, the kernel takes a helper and not the program.
scores_of_a_run() {
  local program helper helpers=()
  PARLOOM_WORKERS=2 ./parallel >/dev/null &
  program=$!
  while echo "program $(cat "/proc/$program/oom_score_adj")" && kill -0 $program; do
    read -ra helpers <"/proc/$program/task/$program/children" || true
    for helper in "${helpers[@]}"; do echo "helper $(cat "/proc/$helper/oom_score_adj")"; done
  done 2>/dev/null
  wait $program
}
for _ in $(seq 20); do
  scores_of_a_run >scores
  if grep -qx 'helper 1000' scores; then break; fi
done
grep -qx 'helper 1000' scores
not grep -vx -e "program $(</proc/self/oom_score_adj)" -e 'program ' -e 'helper.*' scores
