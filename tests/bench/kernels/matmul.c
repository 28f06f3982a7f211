// The textbook product of two dense matrices, in flat arrays.
#include "common.h"

void multiply(int n, const double *a, const double *b, double *c) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  size_t count = (size_t)n * n;
  double *a = malloc(count * sizeof *a), *b = malloc(count * sizeof *b);
  double *c = malloc(count * sizeof *c);
  fill_uniform(a, count);
  fill_uniform(b, count);
  multiply(n, a, b, c);
  add_to_checksum(c, count);
  print_checksum();
}
