# A signal from outside ends the program, or reaches its handler once. No helper is left behind.
. "$(dirname "$0")/faults.bash"

./serial >whole
./serial handles | sed 's/^0 signals/1 signals/' >handled
for name in INT TERM ALRM KILL; do
  signal=$(kill -l $name)
  for seed in 1 2 3; do
    under "$signal" $seed
    (($(<"$scratch/got/.status") == 128 + signal)) || fail "status $(<"$scratch/got/.status") for $name"
    cmp -n "$(wc -c <"$scratch/got/.stdout")" whole "$scratch/got/.stdout"
    [[ $(ls -A "$scratch/got") == $'.status\n.stderr\n.stdout' && ! -s $scratch/got/.stderr ]]
  done
  [[ $name != KILL ]] || continue
  under "$signal" 4 handles
  cmp handled "$scratch/got/.stdout"
  used_helpers_and_threads
done
