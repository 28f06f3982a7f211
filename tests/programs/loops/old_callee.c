#include <math.h>

static long logarithms;

long logarithms_so_far(void) { return logarithms; }

double wave(double x) { return sin(x) + sin(2 * x); }

double log2(double x) {
#ifdef COUNTS
  logarithms = (logarithms * 3 + (long)(x * 1000)) % 1000003;
#endif
  return log(x) / 0.7;
}
