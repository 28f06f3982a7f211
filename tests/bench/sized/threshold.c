// A branch that is always taken at small sizes, and seldom at large ones.
#include "sized.h"

__attribute__((noinline)) static unsigned long churn(unsigned long state) {
  for (int round = 0; round < 40; round++)
    state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9UL + 1;
  return state;
}

static double run(int n) {
  unsigned long state = 1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      state = churn(j < 1000 && i > j ? churn(churn(state)) : state);
  return (double)state;
}
