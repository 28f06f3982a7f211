// In training a counter is only added to. Later it is read, reset, or added to in part.
#include "work.h"
#include <stdio.h>

union {
  unsigned long whole;
  unsigned half[2];
} calls = {0xffffff00};
int reads, resets, splits;

__attribute__((noinline)) unsigned long meddle(unsigned long x) {
  if (reads && x % 8 == 0)
    x += *(volatile unsigned long *)&calls.whole;
  if (resets && x % 256 == 0)
    calls.whole = 7;
  if (splits && x % 8 == 0)
    calls.half[0] += 0x40000000;
  return x;
}

__attribute__((noinline)) unsigned long step(unsigned long x) {
  x = churn(x, 40000);
  calls.whole += x % 4;
  return meddle(x);
}

int main(int argc, char **argv) {
  reads = asked(argv, "reads"), resets = asked(argv, "resets"), splits = asked(argv, "splits");
  for (int i = 0; i < TRIPS; i++) {
    unsigned long x = i;
    for (int k = 0; k < 10; k++)
      x = step(x);
    printf("%lx\n", x);
  }
  printf("%lx calls\n", calls.whole);
}
