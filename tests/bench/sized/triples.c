// Three nested triangles.
#include "sized.h"

static double run(int n) {
  unsigned long state = 1;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      for (int k = j; k < i; k++)
        state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9UL + k;
  return (double)state;
}
