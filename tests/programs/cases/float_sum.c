// The sum keeps its last bit: the additions happen in the original order.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double term(int i) {
  double x = i;
  for (int k = 0; k < 4000; k++)
    x = sin(x) + 1e-3 * i;
  return i % 3 ? x * 1e9 : -x * 1e-9;
}

int main(int argc, char **argv) {
  double sum = 0;
  for (int i = 0, n = atoi(argv[1]); i < n; i++)
    sum += term(i);
  printf("%a\n", sum);
}
