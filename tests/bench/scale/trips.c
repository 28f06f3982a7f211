// Short iterations: one loop with a generator and a histogram, and one that can be proved.
#include "work.h"

#include <stdio.h>
#include <stdlib.h>

static long histogram[16];

int main(int argc, char **argv) {
  const long trips = 1000000 * atol(argv[argc - 1]);
  unsigned long state = 1, digest = 0;
  for (long trip = 0; trip < trips; trip++) {
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    histogram[churn(state, 40) >> 60]++;
  }
  for (long trip = 0; trip < trips; trip++)
    digest += churn(trip, 40);
  return printf("%ld %ld %lx\n", histogram[0], histogram[15], digest) < 0;
}
