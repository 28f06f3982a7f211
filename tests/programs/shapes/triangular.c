// Rows get shorter, globals serve as scratch, and each pair fills two cells.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

unsigned long left, right;

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  unsigned long *distance = calloc(n * n, sizeof *distance);
  for (int i = 0; i < n; i++) {
    for (int j = i + 1; j < n; j++) {
      left = churn(i, 100000), right = churn(j, 100000);
      distance[i * n + j] = distance[j * n + i] = left ^ right;
      putchar('.');
      fflush(stdout);
    }
    putchar('\n');
  }
  for (int k = 0; k < n * n; k++)
    printf("%lx\n", distance[k]);
}
