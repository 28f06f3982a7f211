// Affine nests of many shapes. Prints a digest of all memory after the one that is named.
// usage: nests NAME SIZE GAP, where GAP is the distance between the arrays, or 0 for plenty.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NEST __attribute__((noinline)) void
enum { side = 72, room = 1 << 17 };

NEST product(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

NEST summed_product(int n, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

// Not a full product, though its accesses look like one.
NEST triangular_product(int n, double a[n][n], double b[n][n], double c[n][n]) {
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j <= i; j++)
        c[i][j] += a[i][k] * b[k][j];
}

NEST stencil(int n, double *a, double *b, double *c) {
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) {
      int at = y * n + x;
      c[at] = 0.3 * (a[at - 1] + a[at + 1] + a[at - n] + a[at + n]) + b[at];
    }
}

NEST factorization(int n, double a[n][n], double *b, double *c) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i][k] /= a[k][k];
      for (int j = k + 1; j < n; j++)
        a[i][j] -= a[i][k] * a[k][j];
    }
}

NEST column_sums(int n, float a[n][n], float *b, float *c) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      c[j] += a[i][j] * b[i];
}

// The load and the store of c[i][j] have one address, and cover different rows.
NEST partial_update(int n, double a[n][n], double b[n][n], double c[n][n]) {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n; i++) {
      b[j][i] = c[i][j] + 1;
      if (i < 2)
        c[i][j] = a[i][j];
    }
}

static double fixed_a[side][side], fixed_b[side][side], fixed_c[side][side];

NEST fixed_product(int n, double *a, double *b, double *c) {
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++)
      for (int k = 0; k < side; k++)
        fixed_c[i][j] += fixed_a[i][k] * fixed_b[k][j];
}

static unsigned long state = 1;

static void fill(double *values, int count) {
  for (int i = 0; i < count; i++) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    // Both halves are also moderate as floats.
    unsigned long bits = (state & 0x007fffff007fffffUL) | 0x3f0000003f000000UL;
    memcpy(&values[i], &bits, sizeof bits);
  }
}

static void print_digest(const double *values, int count) {
  unsigned long digest = 0;
  for (int i = 0; i < count; i++) {
    unsigned long bits;
    memcpy(&bits, &values[i], sizeof bits);
    digest = ((digest << 7 | digest >> 57) ^ bits) * 0x9e3779b97f4a7c15UL;
  }
  printf("%016lx\n", digest);
}

int main(int argc, char **argv) {
  static double memory[3 * room];
  int n = atoi(argv[2]), gap = atoi(argv[3]);
  fill(memory, 3 * room);
  fill(fixed_a[0], side * side);
  fill(fixed_b[0], side * side);
  double *first = memory + room, *second = first + (gap ? gap : -room);
  void *a = first, *b = second, *c = first + (gap ? 2 * gap : room);
#define RUN(nest) strcmp(argv[1], #nest) == 0 ? nest(n, a, b, c) : (void)0
  RUN(product);
  RUN(summed_product);
  RUN(triangular_product);
  RUN(stencil);
  RUN(factorization);
  RUN(column_sums);
  RUN(partial_update);
  RUN(fixed_product);
  print_digest(memory, 3 * room);
  print_digest(fixed_c[0], side * side);
}
