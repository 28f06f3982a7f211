// Products and sums that the compiler may fuse or reorder, with tracked accesses between them.
#include "work.h"
#include <stdio.h>

enum { WIDTH = 1000 };
double a[WIDTH], b[WIDTH], products[WIDTH], out[TRIPS];

static double scaled(double x, int k) { return x * a[k]; }

static double polynomial(double x) {
  double value = 0;
  for (int k = 0; k < WIDTH; k++) {
    double product = scaled(value, k);
    products[k] = x;
    value = product + b[k] * x;
  }
  return value;
}

static double dot(double x) {
  double sum = 0;
  for (int k = 0; k < WIDTH; k++)
    sum += a[k] * (b[k] + x) / 3;
  return sum;
}

int main(void) {
  for (int k = 0; k < WIDTH; k++)
    a[k] = 1 - 1.0 / (k + 3), b[k] = 1.0 / (k + 7);
  double total = 0;
  for (int i = 0; i < TRIPS; i++) {
    double x = i;
    for (int pass = 0; pass < 300; pass++)
      x = 1 / (1 + polynomial(x)) + dot(x) * 1e-3 + i * 0.1;
    out[i] = x;
    total += x * 0.3;
  }
  for (int i = 0; i < TRIPS; i++)
    printf("%a\n", out[i]);
  printf("%a\n", total);
}
