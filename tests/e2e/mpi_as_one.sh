# Under mpirun the program reads, writes and ends once, whatever serial code does with the arrays.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$programs/mpi/as_one.c" .
echo 60001 >size
distribute "alias <size" as_one.c
input=$PWD/size

for way in print write read fork system realloc stack handler thread errno _exit pthread_exit alias; do
  same_on_ranks 3 "$way"
  nest 'fill#1' '.distributed_entries > 0'
done
nest 'add#1' '.distributed_entries == 1 and (.last_refusal | test("overlaps"))'

same_on_ranks 3 print
(($(stats gathered_bytes) < 60001 * 8 / 4)) || fail "one element took $(stats gathered_bytes) bytes"

# MPI must not call the program's function of this name.
echo 'void qsort(int *numbers, int left, int right) { numbers[left] = numbers[right]; }' >own.c
"$clang" -w -c own.c
parloom-cc -O2 as_one.c own.o -lm -o parallel
same_on_ranks 2 print
nest 'fill#1' '.distributed_entries > 0'

# A fault on the last rank ends the job as it ends the serial program, and mpirun says so.
status=0
timeout 120 mpirun -n 3 ./parallel divide <size >"$scratch/said" 2>&1 || status=$?
((status == 128 + 8)) || fail "status $status"
said 'rank 2 .*signal 8'
