#include "lattice.h"

static unsigned char is_open[LARGEST_SIDE * LARGEST_SIDE];
static int pending[LARGEST_SIDE * LARGEST_SIDE];

uint64_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  uint64_t bits = *state;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93U;
  return bits ^ bits >> 32;
}

// Closes all sites of the cluster around `start`, and adds it to `found`.
static void flood(int start, int side, struct Clusters *found) {
  int size = 0, waiting = 0, top = 0, bottom = 0;
  is_open[start] = 0;
  pending[waiting++] = start;
  while (waiting > 0) {
    int site = pending[--waiting], row = site / side, column = site % side;
    int neighbours[4] = {row > 0 ? site - side : site, row < side - 1 ? site + side : site,
                         column > 0 ? site - 1 : site, column < side - 1 ? site + 1 : site};
    size++;
    top |= row == 0;
    bottom |= row == side - 1;
    for (int n = 0; n < 4; n++) {
      if (is_open[neighbours[n]]) {
        is_open[neighbours[n]] = 0;
        pending[waiting++] = neighbours[n];
      }
    }
  }
  found->count++;
  found->spanning |= top && bottom;
  if (size > found->largest)
    found->largest = size;
}

struct Clusters percolate(uint64_t seed, int side, double chance) {
  for (int site = 0; site < side * side; site++)
    is_open[site] = (double)(next_random(&seed) >> 11) * 0x1p-53 < chance;
  struct Clusters found = {0, 0, 0};
  for (int site = 0; site < side * side; site++)
    if (is_open[site])
      flood(site, side, &found);
  return found;
}
