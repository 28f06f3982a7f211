# A time loop in one file, its step in a second, and a pure function in a third.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$programs"/mpi/heat/* .
distribute '40 3' main.c step.c rule.c
same_on_ranks '2 3' 2000 12
nest 'step#1' '.distributed_entries == 12 and .sent_bytes + .gathered_bytes < 12 * 4 * 2000 * 8 * 2'
parloom check --no-timing

# What is emitted is built by mpicc, which need not be Clang.
refuses 'name a folder' parloom emit --mpi
prints 'out/step.c stands in for step.c' parloom emit --mpi --output-dir out
grep -q 'Transfer: receive what this rank lacks of' out/step.c
grep -q MPI_Isend out/step.c
refuses 'main.c exists' parloom emit --mpi --output-dir .
read -ra flags <<<"$(parloom emit --mpi --flags)"
mpicc -O2 -Wall -Werror -I. out/*.c "${flags[@]}" -o parallel
same_on_ranks 3 100 4
all_distributed

# The plan is not trusted: a callee that is no longer pure keeps the nest on rank 0.
sed -i 's/^  return/  calls++;\n  return/' rule.c
"$clang" -O2 main.c step.c rule.c -o serial
parloom-cc -O2 main.c step.c rule.c -o parallel
same_on_ranks 3 100 4
nest 'step#1' '.distributed_entries == 0 and (.last_refusal | test("not known to be pure"))'
refuses "'rule' now writes memory" parloom check --no-timing
