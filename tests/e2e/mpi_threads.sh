# Each rank may run its part of a loop on threads.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$tests/bench/mpi/product.c" .
distribute '300 300' product.c
PARLOOM_WORKERS=2 same_on_ranks 2 400 400
all_distributed
nest 'multiply_loop1_phase1_task#1' '.threaded_entries > 0'
