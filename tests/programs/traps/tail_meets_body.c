// In training the histogram is the tail's alone. Later the body reads it or writes it, or the tail
// reads what the next body overwrites.
#include "work.h"
#include <stdio.h>

unsigned long histogram[8], elsewhere[TRIPS], digest, scratch;

__attribute__((noinline)) unsigned long body(int i, const unsigned long *in, unsigned long *out) {
  scratch = i;
  return *out = work(i + *in);
}

__attribute__((noinline)) void tail(unsigned long h, const unsigned long *extra) {
  histogram[h % 8] = histogram[h % 8] * 3 + 1;
  digest = digest * 31 + h + *extra;
}

int main(int argc, char **argv) {
  static unsigned long zero;
  const unsigned long *in = asked(argv, "reads") ? &histogram[3] : &zero;
  const unsigned long *extra = asked(argv, "peeks") ? &scratch : &zero;
  int writes = asked(argv, "writes");
  for (int i = 0; i < TRIPS; i++)
    tail(body(i, in, writes ? &histogram[i % 8] : &elsewhere[i]), extra);
  for (int k = 0; k < 8; k++)
    printf("%lx\n", histogram[k]);
  printf("%lx\n", digest);
}
