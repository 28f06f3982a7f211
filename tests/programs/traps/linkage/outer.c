#include <math.h>

unsigned long inner(unsigned long x);

unsigned long outer(unsigned long x) { return inner(x) + (unsigned long)(1000 * cbrt(x)); }
