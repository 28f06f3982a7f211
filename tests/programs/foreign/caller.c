// caller HABIT FIRST LAST [RAISE]: the library has the habit in the iterations from FIRST to LAST.
// In iteration RAISE the loop changes what the library may store to or read.
#include "library.h"
#include "work.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static const char *const habits[] = {"none",  "counts",   "thread", "flag",    "table",
                                     "input", "callback", "prints", "pointer", "kernel",
                                     "jumps", "errno",    "rounds", "crashes"};

static long squares[TRIPS];

static long square(long i) { return squares[i] = i * i; }

int main(int argc, char **argv) {
  enum Habit habit = NONE;
  while (strcmp(habits[habit], argv[1]) != 0)
    habit++;
  const int first = atoi(argv[2]), last = atoi(argv[3]), raise = argc > 4 ? atoi(argv[4]) : -1;
  unsigned char *page = mmap(0, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  input = page;
  FILE *log = fopen("log", "w");
  setvbuf(stdout, 0, _IOLBF, 0);
  for (int i = 0; i < TRIPS; i++) {
    if (i == raise) {
      flag = table[5000] = 1;
      mprotect(page, 1, PROT_READ | PROT_WRITE);
      page[0] = 1;
      mprotect(page, 1, PROT_READ);
      fputs("raised", log);
      fflush(log);
    }
    unsigned long result;
    const struct Wide wide = grind(first <= i && i <= last ? habit : NONE, i, &result, square, i,
                                   i + 1, i + 2, i + 3.0, i, (struct Wide){{1, 2, 3, 4, i}});
    printf("%lx %ld %ld\n", result, wide.parts[i % 5], wide.parts[4]);
  }
  const int error = errno;
  printf("%d %d %ld %d\n", flag, table[5000], squares[TRIPS - 50], error);
}
