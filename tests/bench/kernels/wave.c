// The wave equation in a cube, by leapfrog steps of a seven-point stencil.
#include "common.h"

// Overwrites the previous field with the next.
void advance(int n, double now[n][n][n], double other[n][n][n], double courant) {
#pragma omp parallel for
  for (int z = 1; z < n - 1; z++)
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) {
        double laplacian = now[z - 1][y][x] + now[z + 1][y][x] + now[z][y - 1][x] +
                           now[z][y + 1][x] + now[z][y][x - 1] + now[z][y][x + 1] -
                           6 * now[z][y][x];
        other[z][y][x] = 2 * now[z][y][x] - other[z][y][x] + courant * laplacian;
      }
}

int main(int argc, char **argv) {
  int n = size_argument(argc, argv);
  double(*even)[n][n] = malloc(n * sizeof *even), (*odd)[n][n] = malloc(n * sizeof *odd);
  for (int z = 0; z < n; z++)
    for (int y = 0; y < n; y++)
      fill_uniform(even[z][y], n);
  memcpy(odd, even, n * sizeof *even);
  for (int step = 0; step < 1000; step += 2) {
    advance(n, even, odd, 0.25);
    advance(n, odd, even, 0.25);
  }
  for (int z = 0; z < n; z++)
    for (int y = 0; y < n; y++)
      add_to_checksum(even[z][y], n);
  print_checksum();
}
