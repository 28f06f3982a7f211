// Recursion that doubles with each step of the size.
#include "sized.h"

static unsigned long best(int left, unsigned long state) {
  for (int round = 0; round < 8; round++)
    state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9UL + 1;
  return left == 0 ? state : best(left - 1, best(left - 1, state) + 1) + state;
}

static double run(int n) { return (double)best(n, 1); }
