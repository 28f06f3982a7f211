# common.bash, plus what helpers must have done in the last run of `same_result`. A program that
# stayed serial would have the same result too, and prove nothing.
. "$(dirname "${BASH_SOURCE[0]}")/common.bash"

# Some of these loops can be proved, and would get threads.
echo "backends = ['speculation']" >parloom.toml

# counted CONDITION: an arithmetic condition on these sums holds.
counted() {
  [[ -f $scratch/stats.json ]] || fail "no region was entered: $(parloom report)"
  # shellcheck disable=SC2034,SC2155 # The condition reads them.
  local accepted=$(stats accepted) refused=$(stats refused) stopped=$(stats stopped)
  (($1)) || fail "line ${BASH_LINENO[1]}: not $1 in: $(cat "$scratch/stats.json")"
}

helpers_worked() { counted 'accepted > 0'; }
# Nor did the shape of the loop make them fail.
helpers_worked_well() { counted 'accepted > 2 * (refused + stopped)'; }
records_were_refused() { counted 'refused > 0'; }
helpers_were_stopped() { counted 'stopped > 0'; }
# For where either is right.
helpers_were_overruled() { counted 'refused + stopped > 0'; }
ran_serially() { [[ ! -f $scratch/stats.json ]] || counted 'accepted == 0'; }
