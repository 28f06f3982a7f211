// LU factorization with partial pivoting, which swaps row pointers.
#include "common.h"

#include <math.h>

void factor(int n, double **a) {
  for (int k = 0; k < n; k++) {
    int pivot = k;
    for (int i = k + 1; i < n; i++)
      if (fabs(a[i][k]) > fabs(a[pivot][k]))
        pivot = i;
    double *row = a[pivot];
    a[pivot] = a[k];
    a[k] = row;

#pragma omp parallel for
    for (int i = k + 1; i < n; i++) {
      double multiplier = a[i][k] / a[k][k];
      a[i][k] = multiplier;
      for (int j = k + 1; j < n; j++)
        a[i][j] -= multiplier * a[k][j];
    }
  }
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  double **a = malloc(n * sizeof *a);
  for (int i = 0; i < n; i++) {
    a[i] = malloc(n * sizeof **a);
    fill_uniform(a[i], n);
  }
  factor(n, a);
  for (int i = 0; i < n; i++)
    add_to_checksum(a[i], n);
  print_checksum();
}
