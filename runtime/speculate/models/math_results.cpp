// The functions of libm that store a second result.
#include "runtime/speculate/models/footprint.h"

#include <climits>
#include <cmath>

namespace parloom::speculate::models {
namespace {

/// Calls `compute` with a place for an integer that it may leave unset, and stores what it set.
template <class Compute> auto withOptionalResult(int *result, Compute compute) {
  int value = INT_MIN;
  const auto returned = compute(&value);
  if (value != INT_MIN)
    store(*result, value);
  return returned;
}

template <class Real> Real remainderAndQuotient(Real x, Real y, int *quotient) {
  return withOptionalResult(quotient, [&](int *place) { return std::remquo(x, y, place); });
}

} // namespace

MODEL(void, sincos, double x, double *sine, double *cosine) {
  sincos(x, written(sine), written(cosine));
}
MODEL(void, sincosf, float x, float *sine, float *cosine) {
  sincosf(x, written(sine), written(cosine));
}
MODEL(void, sincosl, long double x, long double *sine, long double *cosine) {
  // The padding after the ten bytes of value may keep its contents.
  noteRead(sine, sizeof *sine);
  noteRead(cosine, sizeof *cosine);
  sincosl(x, written(sine), written(cosine));
}

MODEL(double, remquo, double x, double y, int *quotient) {
  return remainderAndQuotient(x, y, quotient);
}
MODEL(float, remquof, float x, float y, int *quotient) {
  return remainderAndQuotient(x, y, quotient);
}
MODEL(long double, remquol, long double x, long double y, int *quotient) {
  return remainderAndQuotient(x, y, quotient);
}

MODEL(double, lgamma_r, double x, int *sign) { return lgamma_r(x, written(sign)); }
MODEL(float, lgammaf_r, float x, int *sign) { return lgammaf_r(x, written(sign)); }
MODEL(long double, lgammal_r, long double x, int *sign) { return lgammal_r(x, written(sign)); }

MODEL(double, lgamma, double x) {
  written(&signgam);
  return std::lgamma(x);
}
MODEL(float, lgammaf, float x) {
  written(&signgam);
  return std::lgamma(x);
}
MODEL(long double, lgammal, long double x) {
  written(&signgam);
  return std::lgamma(x);
}

} // namespace parloom::speculate::models
