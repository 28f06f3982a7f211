// The region's body enters the region again.
#include "work.h"
#include <stdio.h>

int nests;

unsigned long explore(unsigned long seed, int width) {
  unsigned long digest = 0;
  for (int i = 0; i < width; i++) {
    unsigned long h = work(seed + i);
    if (nests && width > 2 && h % 32 == 0)
      h += explore(h, width / 12);
    printf("%d: %lx\n", width, h);
    digest = digest * 31 + h;
  }
  return digest;
}

int main(int argc, char **argv) {
  nests = asked(argv, "nests");
  printf("%lx\n", explore(0, TRIPS));
}
