// Site percolation: open each site of a square lattice by chance, and find the connected clusters.
#pragma once

#include <stdint.h>

struct Clusters {
  int count;
  int largest;
  // Whether one of them joins the top row to the bottom row.
  int spanning;
};

uint64_t next_random(uint64_t *state);

// Every call reuses the same buffers.
struct Clusters percolate(uint64_t seed, int side, double chance);

enum { LARGEST_SIDE = 512 };
