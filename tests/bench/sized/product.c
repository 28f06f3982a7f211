// Memory-bound: a product whose second factor outgrows the caches.
#include "sized.h"

static double run(int n) {
  double(*a)[n] = malloc(n * sizeof *a), (*b)[n] = malloc(n * sizeof *b);
  double(*c)[n] = calloc(n, sizeof *c);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = b[i][j] = scatter(i + j);
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i][j] += a[i][k] * b[k][j];
  return c[n / 2][n / 3];
}
