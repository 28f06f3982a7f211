# The cost model keeps a small bubble sort serial. Forced, it is right on any number of ranks.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$programs/mpi/bubble_sort.c" .
touch parloom.toml
distribute 120 bubble_sort.c
reported '.regions[] | select(.line == 10) | .reason_id == "declined" and (.parallel | not)'
reported 'all(.regions[]; .parallel | not)'
same_on_ranks '1 3' 120

rm parloom.toml
distribute 120 bubble_sort.c
prints 'pipeline.*skewed' parloom explain bubble_sort.c:10
for ranks in 1 2 3 4 5 6 7 8; do
  PARLOOM_MPI_TURN=$((ranks % 2)) same_on_ranks "$ranks" 120
  ((ranks == 1)) || nest 'main#2' '.distributed_entries == 1 and .messages > 0'
done
