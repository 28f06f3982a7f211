// Statistics are counted deep inside the body, in a global and through a pointer.
#include "work.h"
#include <stdio.h>

struct statistics {
  unsigned leaves;
  long by_depth[9];
};
static unsigned long visits;

static unsigned long visit(unsigned long x, int depth, struct statistics *statistics) {
  visits++;
  statistics->by_depth[depth] -= 3;
  if (depth == 8 || x % 16 == 0) {
    statistics->leaves++;
    return churn(x, 2000);
  }
  return visit(churn(x, 3), depth + 1, statistics) ^ visit(churn(~x, 3), depth + 1, statistics) * 3;
}

int main(void) {
  // The count of leaves wraps around.
  struct statistics statistics = {-20000u};
  for (int i = 0; i < TRIPS; i++)
    printf("%lx\n", visit(2 * i + 1, 0, &statistics));
  printf("%lu %u %ld\n", visits, statistics.leaves, statistics.by_depth[5]);
}
