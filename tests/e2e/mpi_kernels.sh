# The other programs of the benchmark.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$tests"/bench/mpi/{product.c,nbody.c,bodies.h,wavefront.c} .

distribute '20 20' product.c
same_on_ranks '2 5' 203 50
all_distributed

distribute '20 2' nbody.c
same_on_ranks 3 301 10
# Places cross ranks, and speeds do not.
nest 'main#2' '.distributed_entries == 1 and .sent_bytes < 12 * 2 * 301 * 24'

distribute '20 2' wavefront.c
prints 'as a pipeline' parloom explain wavefront.c:15
same_on_ranks '2 3 5' 211 3
nest 'main#3' '.distributed_entries == 1 and .messages > 3 * 4 * 4'
