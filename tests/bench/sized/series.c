// Most of the time passes in libm.
#include "sized.h"

static double run(int n) {
  double sum = 0;
  for (int i = 1; i <= n; i++)
    sum += exp(-(double)i / n) * log(1.0 + i);
  return sum;
}
