// The energy of all pairs: a triangular nest.
#include "sized.h"

static double run(int n) {
  double *x = malloc(n * sizeof *x), energy = 0;
  for (int i = 0; i < n; i++)
    x[i] = scatter(i);
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      energy += 1 / sqrt((x[i] - x[j]) * (x[i] - x[j]) + 1);
  return energy;
}
