// Sorts inside a loop for helpers, and between loops for threads.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLE = 1000, CELLS = 100000 };

static unsigned long cells[CELLS];

int compare(const void *left, const void *right) {
  const unsigned long first = *(const unsigned long *)left, second = *(const unsigned long *)right;
  return (first > second) - (first < second);
}

static unsigned long median(int seed) {
  unsigned long sample[SAMPLE];
  sample[0] = seed;
  for (int at = 1; at < SAMPLE; at++)
    sample[at] = churn(sample[at - 1], 400);
  qsort(sample, SAMPLE, sizeof *sample, compare);
  return sample[SAMPLE / 2];
}

__attribute__((noinline)) static void stir(void) {
  for (int at = 0; at < CELLS; at++)
    cells[at] = churn(cells[at] + at, 300);
}

int main(int argc, char **argv) {
  const int trips = atoi(argv[argc - 1]);
  for (int round = 0; round < 3; round++) {
    stir();
    qsort(cells, CELLS, sizeof *cells, compare);
  }
  for (int trip = 0; trip < trips; trip++)
    printf("%lx %lx\n", median(trip), cells[trip]);
}
