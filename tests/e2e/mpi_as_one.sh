# Under mpirun the program reads, writes and ends once, whatever serial code does with the arrays.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$programs/mpi/as_one.c" .
echo 60001 >size
distribute "alias <size" as_one.c
input=$PWD/size

for way in print write read fork system realloc stack handler thread errno _exit pthread_exit descriptors drand48 alias; do
  same_on_ranks 3 "$way"
  nest 'fill#1' '.distributed_entries > 0'
done
nest 'add#1' '.distributed_entries == 1 and (.last_refusal | test("overlaps"))'

same_on_ranks 3 print
(($(stats gathered_bytes) < 60001 * 8 / 4)) || fail "one element took $(stats gathered_bytes) bytes"

# A signal for mpirun goes to every rank.
prints '^0x' on_ranks 3 ./parallel forwarded <size

# A rank can start MPI only once, so a second program runs on rank 0 alone.
[[ $(on_ranks 2 sh -c './parallel print <size; ./parallel print <size') == \
  "$(./serial print <size && ./serial print <size)" ]]

# A library's constructor sets the generator, and thread-locals fill a usual stack.
echo 'void lcong48(unsigned short *); __thread char own[16 << 20];
  __attribute__((constructor)) void seed(void) { lcong48((unsigned short[]){1, 2, 3, 4, 5, 6, 7}); }' |
  "$clang" -shared -fPIC -x c - -o seed.so
"$clang" -O2 as_one.c "$PWD/seed.so" -lm -o serial
parloom-cc -O2 as_one.c "$PWD/seed.so" -lm -o parallel
same_on_ranks 2 drand48
nest 'fill#1' '.distributed_entries > 0'
"$clang" -O2 as_one.c -lm -o serial

# MPI must not call the program's functions of these names. If they are exported, it stays out.
echo 'void qsort(int *numbers, int left, int right) { numbers[left] = numbers[right]; }
  int event_add(void) { return -1; }' >own.c
"$clang" -w -c own.c
parloom-cc -O2 as_one.c own.o -rdynamic -lm -o parallel
same_on_ranks 2 print
"$clang" -w -shared -fPIC own.c -o own.so
parloom-cc -O2 as_one.c "$PWD/own.so" -lm -o parallel
same_on_ranks 2 print
parloom-cc -O2 as_one.c own.o -L. -lm -o parallel
same_on_ranks 2 print
nest 'fill#1' '.distributed_entries > 0'

# Nor must the runtime.
for name in initstate setstate seed48 dup mkdir close_range log2 llround; do
  echo "void $name(void) { __builtin_trap(); }"
done | "$clang" -w -c -x c - -o own.o
parloom-cc -O2 as_one.c own.o -lm -o parallel
same_on_ranks 2 print
nest 'fill#1' '.distributed_entries > 0'

# The other ranks keep the stack that they began with.
(ulimit -Ss 4096 && same_on_ranks 2 limit)
nest 'fill#1' '.distributed_entries == 1 and (.last_refusal | test("limit of its stack"))'

# Here the libraries lie where the other ranks would keep their copy of the program's data.
if (ulimit -s unlimited && setarch -R true) 2>/dev/null; then
  [[ $(ulimit -s unlimited && on_ranks 2 setarch -R ./parallel print <size) == "$(./serial print <size)" ]]
fi

# A fault on the last rank ends the job as it ends the serial program, and mpirun says so.
status=0
timeout 120 mpirun -n 3 ./parallel divide <size >"$scratch/said" 2>&1 || status=$?
((status == 128 + 8)) || fail "status $status"
said 'rank 2 .*signal 8'
