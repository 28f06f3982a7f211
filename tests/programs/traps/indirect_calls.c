// Training sees one target of a call. Later there are others, and one keeps state.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long (*Function)(unsigned long);

static unsigned long pure(unsigned long x) { return work(x); }

static unsigned long stateful(unsigned long x) {
  static unsigned long last;
  return last = work(x + last);
}

Function targets[2] = {pure, pure};

int main(int argc, char **argv) {
  if (asked(argv, "stateful"))
    targets[1] = stateful;
  if (asked(argv, "library"))
    targets[1] = (Function)labs;
  for (int i = 0; i < TRIPS; i++) {
    Function target = targets[i % 2];
    // A helper must see the function's own address, not its clone's.
    printf("%lx %d\n", target(i), target == pure);
  }
}
