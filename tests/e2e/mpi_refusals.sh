# A nest that cannot be distributed stays serial, and the report says why.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$programs/mpi/refusals.c" .
distribute 300000 refusals.c
while IFS=: read -r line id; do
  reported ".regions[] | select(.line == $line) | .reason_id == \"${id##*// }\""
done < <(grep -n '// [a-z-]*$' refusals.c)
same_on_ranks 2 1000

refuses 'without mpirun' parloom build --train 'mpirun -n 2 ./parallel 5'
refuses 'not in .auto,mpi' parloom build --backend pvm
prints . parloom build --backend auto --no-timing
refuses 'the plan is not for MPI' parloom emit --mpi
