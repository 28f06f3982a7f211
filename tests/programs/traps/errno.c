// errno is both an input and an output of a stretch.
#include "work.h"
#include <errno.h>
#include <math.h>
#include <stdio.h>

static unsigned long out[TRIPS];

int main(int argc, char **argv) {
  int fails = asked(argv, "fails"), clears = asked(argv, "clears"), reads = asked(argv, "reads");
  errno = 0;
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(reads ? errno : i);
    if (fails && i == 200)
      h += isnan(log(-1.0 - h));
    if (clears && i == 240)
      errno = 0;
    if (reads)
      errno = h % 1000;
    out[i] = h;
  }
  printf("errno %d\n", errno);
  for (int i = 0; i < TRIPS; i++)
    printf("%lx\n", out[i]);
}
