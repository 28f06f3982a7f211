// A search with four ways out, each with its own live values.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static int search(int n, unsigned long wanted, int way) {
  unsigned long h = 0;
  int i;
  for (i = 0; i < n; i++) {
    h = work(i);
    if (h != wanted)
      continue;
    if (way == 0)
      break;
    if (way == 1)
      return -i;
    goto found;
  }
  printf("ended with %lx\n", h);
  return i;
found:
  printf("found %lx\n", h >> 4);
  return 2 * i;
}

int main(int argc, char **argv) {
  printf("%d\n", search(atoi(argv[1]), work(atoi(argv[2])), atoi(argv[3])));
}
