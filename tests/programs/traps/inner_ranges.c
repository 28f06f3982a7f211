// Inner loops that may leave early, skip elements or run backwards touch less than their bounds
// say.
#include "work.h"
#include <stdio.h>

enum { WIDTH = 512 };
unsigned long row[WIDTH];

__attribute__((noinline)) void fill(unsigned long value, int stop, int step) {
  for (int k = WIDTH - 1; k >= 0; k -= step) {
    if (k == stop)
      break;
    row[k] = value + k;
  }
}

__attribute__((noinline)) unsigned long sum(int count) {
  unsigned long total = 0;
  for (int k = 0; k < count; k++)
    total += row[k];
  return total;
}

int main(int argc, char **argv) {
  int stop = asked(argv, "stops") ? 0 : -1, step = asked(argv, "skips") ? 2 : 1;
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = i;
    for (int pass = 0; pass < 200; pass++) {
      fill(h, stop, step);
      h = churn(sum(WIDTH - argc + 1), 2000);
    }
    row[0] = h;
    printf("%lx\n", h);
  }
}
