// usage: rows ROWS WIDTH STRIDE. Rows are independent only when stride >= width. The inner loop
// carries a value, so it gains nothing by itself.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void mix(unsigned long *a, long rows, long width, long stride) {
  for (long i = 0; i < rows; i++) { // the hot loop
    unsigned long carried = i;
    for (long j = 0; j < width; j++)
      carried = a[i * stride + j] = churn(a[i * stride + j] + carried, 300);
  }
}

int main(int argc, char **argv) {
  long rows = atol(argv[1]), width = atol(argv[2]), stride = atol(argv[3]);
  long size = rows * stride + width;
  unsigned long *a = calloc(size, sizeof *a), sum = 0;
  mix(a, rows, width, stride);
  for (long k = 0; k < size; k++)
    sum = sum * 31 + a[k];
  printf("%lx\n", sum);
}
