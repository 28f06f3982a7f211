// The rounding mode is an input of a stretch, and the exception flags are an output.
#include "work.h"
#include <fenv.h>
#include <stdio.h>

static double out[TRIPS];

int main(int argc, char **argv) {
  int divides = asked(argv, "divides"), switches = asked(argv, "switches");
  int polls = asked(argv, "polls");
  if (asked(argv, "upward"))
    fesetround(FE_UPWARD);
  for (int i = 0; i < TRIPS; i++) {
    unsigned long h = work(i);
    out[i] = (double)(h >> 12) / (divides && i == 200 ? 0 : 3 + i);
    if (switches && i % 7 == 0)
      fesetround(h & 64 ? FE_DOWNWARD : FE_UPWARD);
    if (polls && i % 40 == 0)
      out[i] += fetestexcept(FE_DIVBYZERO);
  }
  printf("flags %x, mode %x\n", fetestexcept(FE_ALL_EXCEPT), fegetround());
  for (int i = 0; i < TRIPS; i++)
    printf("%a\n", out[i]);
}
