# Constants that Clang rounds, names that clash, and libraries with constructors.
. "$(dirname "$0")/common.bash"
# shellcheck source=mpi.bash
. "$tests/e2e/mpi.bash"

cp "$programs/mpi/traps.c" .
distribute 9 traps.c
same_on_ranks 3 23
nest 'shadowed#1' '.distributed_entries == 1'
nest 'conditionLast#1' '.distributed_entries == 1'

# A function with a library's name is the program's own, and here not pure.
cat >own.c <<'END'
int puts(const char *);
static int bits;
__attribute__((constructor)) static void greet(void) { puts("loaded"); }
void prepare(int count) { bits = count; }
int popcount(int value) { return value + bits; }
END
cat >user.c <<'END'
#include <stdio.h>
void prepare(int), *malloc(size_t);
int popcount(int);
int main(int argc, char **argv) {
  int *a = malloc(400), *b = malloc(400);
  prepare(argc);
  for (int i = 0; i < 100; i++) a[i] = popcount(i);
  for (int i = 0; i < 100; i++) b[i] = a[99 - i];
  printf("%d\n", b[0]);
}
END
"$clang" -shared -fPIC own.c -o libown.so
distribute '' user.c "$PWD/libown.so"
same_on_ranks 3
nest 'main#2' '.distributed_entries == 1'

# The kernel writes into an array whose rows are on other ranks.
cat >random.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
int main(int argc, char **argv) {
  const int count = 100000 * argc;
  long *a = malloc(count * sizeof *a);
  for (int i = 0; i < count; i++) a[i] = 3L * i;
  const long filled = getrandom(a + count - 3000, 256, 0);
  printf("%ld %ld %d\n", filled, a[count - 3001], a[count - 3000] != 3L * (count - 3000));
}
END
distribute '' random.c
same_on_ranks 3
nest 'main#1' '.distributed_entries == 1'
