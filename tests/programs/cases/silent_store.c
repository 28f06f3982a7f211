// Late iterations store the value that the flag held before the loop. That store still counts.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

int flag;

int main(int argc, char **argv) {
  int n = atoi(argv[1]), raise = atoi(argv[2]), lower = atoi(argv[3]);
  unsigned long *out = malloc(n * sizeof *out), sum = 0;
  for (int i = 0; i < n; i++) {
    out[i] = churn(i, 400000);
    if (i == raise)
      flag = 1;
    if (i == lower)
      flag = 0;
  }
  for (int i = 0; i < n; i++)
    sum ^= out[i];
  printf("%d %lx\n", flag, sum);
}
