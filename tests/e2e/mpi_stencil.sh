# Each step sends just the halo, in one message for each neighbour, also over TCP.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$tests/bench/mpi/stencil.c" .
distribute '50 3' stencil.c

for ranks in 2 3 5; do
  same_on_ranks "$ranks" 1003 20
  all_distributed
  nest 'main#3' "(20 * 2 * ($ranks - 1)) as \$halos | .messages >= \$halos and
    .messages <= \$halos + $ranks and .sent_bytes <= \$halos * 1003 * 8 * 1.1"
  # The sum goes to the rows, and they are never gathered.
  nest 'main#6' '.sent_bytes < 100000'
  (($(stats gathered_bytes) < 100000)) || fail "gathered $(stats gathered_bytes) bytes"
done

OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo same_on_ranks 3 1003 20
all_distributed

# peak_kb RANKS: of the rank that needs most.
peak_kb() {
  rm -f peaks
  on_ranks "$1" /usr/bin/time -a -o peaks -f %M ./parallel 4000 2 >/dev/null
  sort -n peaks | tail -n 1
}
(($(peak_kb 5) * 3 < $(peak_kb 1))) || fail "memory does not fall: $(cat peaks)"
