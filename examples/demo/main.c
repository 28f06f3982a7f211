// A Monte Carlo study of percolation near its threshold, written with no thought of threads.
// Each trial takes its seed from the one before, works in shared buffers, and adds to running
// totals, one of them a floating-point sum.
#include "lattice.h"

#include <stdio.h>
#include <stdlib.h>

enum { BINS = 10 };

int main(int argc, char **argv) {
  int trials = argc == 2 ? atoi(argv[1]) : 0;
  if (trials <= 0) {
    fprintf(stderr, "usage: %s TRIALS\n", argv[0]);
    return 2;
  }

  uint64_t generator = 1;
  int spanning = 0, histogram[BINS] = {0};
  double density_sum = 0;
  for (int trial = 0; trial < trials; trial++) {
    uint64_t seed = next_random(&generator);
    int side = LARGEST_SIDE / 2 + (int)(seed % (LARGEST_SIDE / 2));

    struct Clusters found = percolate(seed, side, 0.5927);

    spanning += found.spanning;
    density_sum += (double)found.count / (side * side);
    histogram[found.largest * BINS / (side * side + 1)]++;
  }

  printf("%d of %d lattices have a spanning cluster\n", spanning, trials);
  printf("clusters per site: %.17g\n", density_sum / trials);
  for (int bin = 0; bin < BINS; bin++)
    if (histogram[bin] > 0)
      printf("largest cluster covers %2d-%d%%: %d\n", 100 * bin / BINS, 100 * (bin + 1) / BINS,
             histogram[bin]);
}
