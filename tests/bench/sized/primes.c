// Trial division, whose counts follow no polynomial.
#include "sized.h"

static double run(int n) {
  int count = 0;
  for (int candidate = 3; candidate < n; candidate += 2) {
    int divisor = 3;
    while (divisor * divisor <= candidate && candidate % divisor != 0)
      divisor += 2;
    count += divisor * divisor > candidate;
  }
  return count;
}
