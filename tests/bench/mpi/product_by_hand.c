// Blocks of rows of A and C. Every rank computes all of B.
#include "by_hand.h"

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  join();
  const int m = atoi(argv[1]), n = atoi(argv[2]);
  const int first = firstOf(rank, m), rows = firstOf(rank + 1, m) - first;
  double(*a)[n] = malloc(rows * sizeof *a), (*b)[n] = malloc(n * sizeof *b);
  double(*c)[n] = calloc(rows, sizeof *c);
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = ((first + i) * 31 + j * 17) % 101 / 7.0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      b[i][j] = (i * 13 + j * 29) % 103 / 9.0;
  for (int i = 0; i < rows; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i][j] += a[i][k] * b[k][j];
  printSum(c[0], (long)rows * n);
  return MPI_Finalize();
}
