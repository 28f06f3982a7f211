// errno, the floating-point environment, and the stack.
#define _GNU_SOURCE
#include "work.h"
#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <xmmintrin.h>

enum { COUNT = 2000, DEPTH = 6 << 20 };
static double in[COUNT], out[COUNT];
static long double wide[COUNT];
static unsigned long noise[COUNT];

__attribute__((noinline)) static void transform(long count) {
  for (long i = 0; i < count; i++) {
    noise[i] = churn(i, 2000);
    out[i] = log(in[i]) / 3 * 1e-310;
    wide[i] = 1 / (wide[i] + 3);
  }
}

__attribute__((noinline)) static unsigned long deep(long seed) {
  unsigned char bytes[DEPTH];
  for (long at = 0; at < DEPTH; at += 512)
    bytes[at] = at * seed >> 9;
  return churn(bytes[seed * 512 % DEPTH], 400000);
}

__attribute__((noinline)) static void descend(long count) {
  for (long i = 0; i < count; i++)
    noise[i] = deep(i);
}

static void attempt(int zeroAt, int negativeAt, int wideZeroAt) {
  for (int i = 0; i < COUNT; i++) {
    in[i] = i == zeroAt ? 0 : i == negativeAt ? -1 : i + 2;
    wide[i] = i == wideZeroAt ? -3 : i;
  }
  errno = EPERM;
  feclearexcept(FE_ALL_EXCEPT);
  transform(COUNT);
  const int error = errno, flags = fetestexcept(FE_ALL_EXCEPT);
  printf("%d %x %a %a %La %lx\n", error, flags, out[1500], out[1501], wide[1502], noise[1503]);
}

int main(int argc, char **argv) {
  if (asked(argv, "deep")) {
    descend(40 + argc);
    return printf("%lx %lx\n", noise[1], noise[39]) < 0;
  }
  if (asked(argv, "traps"))
    feenableexcept(FE_OVERFLOW);
  attempt(-1, -1, -1);
  attempt(1001, 999, -1);
  attempt(999, 1001, -1);
  attempt(-1, -1, 1001);
  fesetround(FE_UPWARD);
  attempt(-1, -1, -1);
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  attempt(-1, -1, -1);
}
