// Cholesky factorization, column by column. Its inner product is in another file.
#include "common.h"
#include "dot.h"

#include <math.h>

void factor(int n, double *a) {
  for (int j = 0; j < n; j++) {
    double diagonal = sqrt(a[j * n + j] - dot(&a[j * n], &a[j * n], j));
    a[j * n + j] = diagonal;
#pragma omp parallel for
    for (int i = j + 1; i < n; i++)
      a[i * n + j] = (a[i * n + j] - dot(&a[i * n], &a[j * n], j)) / diagonal;
  }
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  double *a = calloc((size_t)n * n, sizeof *a);
  for (int i = 0; i < n; i++) {
    fill_uniform(&a[i * n], i);
    a[i * n + i] = n;
  }
  factor(n, a);
  for (int i = 0; i < n; i++)
    add_to_checksum(&a[i * n], i + 1);
  print_checksum();
}
