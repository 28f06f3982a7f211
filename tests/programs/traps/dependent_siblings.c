// Three calls are independent in training. Later one reads another's result, or does not return.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

int quits;

__attribute__((noinline)) void follow(const unsigned long *from, unsigned long *to) {
  *to = churn(*from, 40000000);
  printf("%lx\n", *to);
  if (quits)
    exit(4);
}

int main(int argc, char **argv) {
  static unsigned long starts[3] = {1, 2, 3}, ends[3];
  int chains = asked(argv, "chains"), collides = asked(argv, "collides");
  quits = asked(argv, "quits");
  const unsigned long *second = chains ? &ends[0] : &starts[1],
                      *third = chains ? &ends[1] : &starts[2];
  follow(&starts[0], &ends[0]);
  follow(second, &ends[!collides]);
  follow(third, &ends[2]);
  printf("%lx %lx %lx\n", ends[0], ends[1], ends[2]);
}
