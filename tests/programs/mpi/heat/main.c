#include "heat.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const int n = atoi(argv[argc - 2]), steps = atoi(argv[argc - 1]);
  double *grids[2] = {malloc(sizeof(double) * n * n), malloc(sizeof(double) * n * n)};
  double *first = grids[0];
  for (int i = 0; i < n * n; i++)
    first[i] = i % 17;
  for (int t = 0; t < steps; t++) {
    step(n, grids[t % 2], grids[1 - t % 2]);
    printf("step %d\n", t);
    fflush(stdout);
  }
  printf("%a %ld\n", grids[steps % 2][n * n * 3 / 4], calls);
  return 0;
}
