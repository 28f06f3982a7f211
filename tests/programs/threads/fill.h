// The loop that the tests of the pool run on threads.
#pragma once

#include "work.h"

#include <stdio.h>

enum { CELLS = 1000 };

/// Takes about 2 microseconds for each of `rounds`.
__attribute__((noinline)) static void fill(unsigned long *cells, unsigned long seed, long rounds) {
  for (long i = 0; i < CELLS; i++)
    cells[i] = churn(seed + i, rounds);
}

__attribute__((noinline)) static unsigned long digest(unsigned long seed, long rounds) {
  unsigned long cells[CELLS], hash = 0;
  fill(cells, seed, rounds);
  for (int i = 0; i < CELLS; i++)
    hash = hash * 31 + cells[i];
  return hash;
}

static void show(unsigned long seed) {
  printf("%lx\n", digest(seed, 4000));
  fflush(stdout);
}
