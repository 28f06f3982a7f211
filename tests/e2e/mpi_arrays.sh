# Static, variable-length and allocated arrays, with sizes that do not divide or are under the ranks.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$programs/mpi/arrays.c" .
distribute '30 21' arrays.c -Wall -Wextra -Werror
reported '[.regions[] | select(.parallel)] | length == 12'
prints "pipeline, in tiles of 'j'" parloom explain arrays.c:134

same_on_ranks '1 2 3 5' 31 17
all_distributed
same_on_ranks 5 3 2
all_distributed
same_on_ranks 3 0 0
for turn in 1 3; do
  PARLOOM_MPI_TURN=$turn same_on_ranks 3 101 90
  all_distributed
done

# Without mpirun it is the serial program.
same_result 31 17
