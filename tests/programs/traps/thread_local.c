// A thread-local variable is memory like any other.
#include "work.h"
#include <stdio.h>

static _Thread_local unsigned long last;

int main(int argc, char **argv) {
  int chains = asked(argv, "chains");
  for (int i = 0; i < TRIPS; i++) {
    last = work(chains ? *(volatile unsigned long *)&last : i);
    printf("%lx\n", last);
  }
  printf("last %lx\n", last);
}
