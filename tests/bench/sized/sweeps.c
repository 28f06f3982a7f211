// Memory-bound: a fixed number of sweeps over three arrays.
#include "sized.h"

static double run(int n) {
  double *a = calloc(n, sizeof *a), *b = malloc(n * sizeof *b), *c = malloc(n * sizeof *c);
  for (int i = 0; i < n; i++)
    b[i] = c[i] = scatter(i);
  for (int sweep = 0; sweep < 100; sweep++)
    for (int i = 0; i < n; i++)
      a[i] = a[i] / 2 + b[i] * c[i];
  return a[n / 2];
}
