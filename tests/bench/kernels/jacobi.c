// Jacobi sweeps for Laplace's equation on a square, until the largest change is small.
#include "common.h"

#include <math.h>

double sweep(int n, const double *old, double *next) {
  double largest = 0;
#pragma omp parallel for reduction(max : largest)
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) {
      int at = y * n + x;
      next[at] = 0.25 * (old[at - 1] + old[at + 1] + old[at - n] + old[at + n]);
      double change = fabs(next[at] - old[at]);
      if (change > largest)
        largest = change;
    }
  return largest;
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  size_t count = (size_t)n * n;
  double *old = malloc(count * sizeof *old), *next = malloc(count * sizeof *next);
  fill_uniform(old, count);
  memcpy(next, old, count * sizeof *old);
  double change = 1;
  for (int step = 0; step < 2000 && change > 1e-9; step++) {
    change = sweep(n, old, next);
    double *swapped = old;
    old = next;
    next = swapped;
  }
  add_to_checksum(&change, 1);
  add_to_checksum(old, count);
  print_checksum();
}
