// The product of two matrices, as arrays of variable length.
#include <stdio.h>
#include <stdlib.h>

static void multiply(int m, int n, double a[m][n], double b[n][n], double c[m][n]) {
  for (int i = 0; i < m; i++) {
    for (int j = 0; j < n; j++)
      c[i][j] = 0;
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i][j] += a[i][k] * b[k][j];
  }
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  const int m = atoi(argv[1]), n = atoi(argv[2]);
  double(*a)[n] = malloc(m * sizeof *a), (*b)[n] = malloc(n * sizeof *b);
  double(*c)[n] = malloc(m * sizeof *c);
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = (i * 31 + j * 17) % 101 / 7.0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      b[i][j] = (i * 13 + j * 29) % 103 / 9.0;
  multiply(m, n, a, b, c);
  double sum = 0;
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++)
      sum += c[i][j];
  printf("%a\n", sum);
  return 0;
}
