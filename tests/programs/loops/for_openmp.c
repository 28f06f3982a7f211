// Loops that need each kind of OpenMP clause. With a second argument, arrays and rows overlap.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define KEPT __attribute__((noinline)) static

KEPT double relax(int n, int stride, const double *from, double *to) {
  int i, j;
  double mean, change = 0;
  for (i = 1; i < n - 1; i++)
    for (j = 0; j < n; j++) {
      mean = (from[(i - 1) * stride + j] + from[(i + 1) * stride + j]) / 2;
      const double difference = fabs(mean - from[i * stride + j]);
      if (difference > change)
        change = difference;
      to[i * stride + j] = sin(mean);
    }
  return change;
}

KEPT long countPairs(int n, const double *a) {
  long count = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      count += cos(a[i] - a[j]) > 0.5;
  return count;
}

KEPT double energyOf(int n, const double *a) {
  double energy = 0, mean = -1;
  for (int i = 0; i < n; i++) {
    mean = 0;
    for (int j = 0; j < n; j++)
      mean += cos(a[i * n + j]);
    energy += mean / n;
  }
  return energy + mean;
}

KEPT void bend(int count, const int *order, const double *from, double *to) {
  for (int i = 0; i < count; i++)
    to[i] = cos(from[order[i]]);
}

static _Thread_local double shift;

KEPT void shiftAll(int count, double *a) {
  shift = count;
  for (int i = 0; i < count; i++)
    a[i] = cos(sin(a[i])) + shift;
}

KEPT void flatten(int count, double *a) {
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (int i = 0; i < count; i++)
    a[i] = cos(sin(a[i]));
}

int main(int argc, char **argv) {
  const int n = atoi(argv[1]);
  double *a = calloc(2 * n * n + 2, sizeof *a), *b = a + n * n;
  int *order = calloc(n * n + 1, sizeof *order);
  for (int i = 0; i < n * n; i++) {
    a[i] = i % 23;
    order[i] = n * n - 1 - i;
  }
  for (int round = 0; round < 4; round++) {
    printf("%a\n",
           relax(n, argc > 2 && round % 2 ? n / 2 : n, a, argc > 2 && round < 2 ? a + 1 : b));
    bend(n * n, order, b, a);
    shiftAll(n * n, a);
    flatten(n * n, a);
    printf("%d %ld %a\n", __LINE__, countPairs(n, a + n % 2), energyOf(n, b));
  }
  return 0;
}
