// Calls as old programs make them: with no prototype, to a log2 of their own, and for parts.
#include "loops.h"

#include <math.h>

enum { count = 200000 };

double wave();
long logarithms_so_far(void);

LOOP void unprototyped(double *values) {
  for (int i = 0; i < count; i++)
    values[i] = wave(values[i] + i);
}

LOOP void own_logarithm(double *values) {
  for (int i = 0; i < count; i++)
    values[i] = log2(3 + sin(values[i]));
}

LOOP void parts(double *values, int *exponents) {
  for (int i = 0; i < count; i++) {
    double whole;
    values[i] = modf(frexp(exp(values[i]), &exponents[i]) * 7, &whole) + whole / 9;
  }
}

int main(void) {
  static int exponents[count];
  double *values = numbers(count);
  for (int round = 0; round < 10; round++) {
    unprototyped(values);
    own_logarithm(values);
    parts(values, exponents);
  }
  show("values", values, count * sizeof *values);
  show("exponents", exponents, sizeof exponents);
  printf("%ld\n", logarithms_so_far());
  return 0;
}
