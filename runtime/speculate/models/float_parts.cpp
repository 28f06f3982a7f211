// Mathematical functions with a second result that libc itself provides. They are apart from
// libm's, because a program that calls only these need not link libm.
#include "runtime/speculate/models/footprint.h"

#include <cmath>

namespace parloom::speculate::models {

MODEL(double, frexp, double x, int *exponent) { return std::frexp(x, written(exponent)); }
MODEL(float, frexpf, float x, int *exponent) { return std::frexp(x, written(exponent)); }
MODEL(long double, frexpl, long double x, int *exponent) {
  return std::frexp(x, written(exponent));
}

MODEL(double, modf, double x, double *whole) { return std::modf(x, written(whole)); }
MODEL(float, modff, float x, float *whole) { return std::modf(x, written(whole)); }
MODEL(long double, modfl, long double x, long double *whole) {
  // Whether the padding after the ten bytes of value is written depends on the argument.
  noteRead(whole, sizeof *whole);
  return std::modf(x, written(whole));
}

} // namespace parloom::speculate::models
