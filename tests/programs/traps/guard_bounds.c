// Loops whose checks a guard replaces still see what earlier iterations and tails leave behind.
#include "work.h"
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 512 };
unsigned long chain[WIDTH], edge[WIDTH], table[WIDTH];

/// Only the first element of `chain`, and the last of `edge`, come from before the loop.
__attribute__((noinline)) unsigned long recur(unsigned long h, long width) {
  for (long k = 1; k <= width; k++) {
    chain[k] = chain[k - 1] * 3 + h;
    if (k < width)
      edge[k] = chain[k] ^ table[k];
  }
  return chain[width] + edge[width];
}

/// Reaches its target from a fresh block, by their distance.
__attribute__((noinline)) void copyByDistance(unsigned long *from, ptrdiff_t distance) {
  for (int k = 0; k < WIDTH; k++)
    from[distance + (k * 7) % WIDTH] = from[k];
}

__attribute__((noinline)) unsigned long scatter(unsigned long *cells, unsigned long h) {
  for (int k = 0; k < 4 * WIDTH; k++)
    h = cells[h % WIDTH] += h * 31 + k;
  return h;
}

int main(int argc, char **argv) {
  static unsigned long copy[WIDTH], shared[WIDTH];
  const int seeds = asked(argv, "seeds"), edges = asked(argv, "edges");
  const int shares = asked(argv, "shares"), tables = asked(argv, "tables");
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i), *fresh = calloc(WIDTH, sizeof *fresh);
    for (int pass = 0; pass < 4; pass++)
      h = recur(h, WIDTH - 1 - (argc > 9));
    h = scatter(shares ? shared : fresh, h);
    copyByDistance(fresh, copy - fresh);
    free(fresh);
    if (seeds)
      chain[0] = h;
    if (edges)
      edge[WIDTH - 1] = h;
    if (tables)
      table[1 + h % 99] = h;
    printf("%lx\n", h);
  }
  printf("%lx %lx\n", copy[5], edge[50]);
}
