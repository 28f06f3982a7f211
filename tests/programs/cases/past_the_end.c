// The program exits at one iteration. Later ones would write a file, crash or never return.
#include "work.h"
#include <stdio.h>
#include <stdlib.h>

static void misbehave(char how) {
  if (how == 'f')
    fclose(fopen("must-not-exist", "w"));
  if (how == 'c')
    *(volatile int *)8 = 1;
  while (how == 'h')
    __asm__ volatile("");
}

static void step(int i, int last, char how) {
  if (i > last)
    misbehave(how);
  printf("%lx\n", churn(i, 400000));
  if (i == last)
    exit(3);
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), last = atoi(argv[2]);
  for (int i = 0; i < n; i++)
    step(i, last, argv[3][0]);
}
