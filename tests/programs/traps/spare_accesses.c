// A helper drops a recurrence's repeated stores and loads, unless its rows overlap in some way.
#include "work.h"
#include <stdio.h>

enum { WIDTH = 400 };
int cells[4 * WIDTH];

__attribute__((noinline)) void relax(int *best, const int *above, const int *cost, int count) {
  for (int k = 1; k < count; k++) {
    best[k] = above[k] + 1;
    if (cost[k] - above[k - 1] > best[k])
      best[k] = cost[k] - above[k - 1];
    best[k] = (best[k] + cost[k - 1] + best[k - 1]) % 1009;
  }
}

int main(int argc, char **argv) {
  const int gaps[] = {WIDTH, -WIDTH, 0, 1, -1, 2, WIDTH - 1, 1 - WIDTH};
  const int kinds = asked(argv, "overlaps") ? 8 : 2;
  for (int i = 0; i < TRIPS; i++) {
    for (int k = 0; k < 4 * WIDTH; k++)
      cells[k] = (k * k + i) % 997;
    int *best = cells + WIDTH;
    unsigned long digest = 0;
    for (int pass = 0; pass < 400; pass++) {
      relax(best, best + gaps[pass % kinds], best + gaps[pass / 8 % kinds], WIDTH);
      digest = digest * 31 + best[WIDTH - 1];
    }
    printf("%lx\n", digest);
  }
}
