// Each nest has the id of its refusal beside it.
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 40, FEW = 1001 };

int main(int argc, char **argv) {
  const int n = atoi(argv[argc - 1]);
  double *a = calloc(n + FEW, sizeof *a);
  int *next = calloc(n, sizeof *next);
  for (int round = 0; round < n / 60000; round++) // unknown-call
    for (int i = 0; i < n; i++)
      next[i] = rand() % n;
  for (int round = 0; round < ROUNDS; round++) // not-affine
    for (int i = 0; i < n; i++)
      a[next[i]] += round;
  for (int round = 0; round < 4 * ROUNDS; round++) // early-exit
    for (int i = 0; i < n; i++)
      if (a[i] < -round)
        return 1;
  for (int round = 0; round < n / 5; round++) // rounding
    for (int i = 0; i < FEW; i++)
      a[i] = a[i] / 2 + (i * 0.1 + 0.3);
  printf("%a\n", a[FEW - 1]);
  return 0;
}
