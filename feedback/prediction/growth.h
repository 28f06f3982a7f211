// Carries a quantity from small sizes to a large one.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace parloom {

/// Each is less certain than the one before.
enum class Basis : std::uint8_t { Symbolic, Polynomial, Fitted };

struct Estimate {
  double value = 0;
  double low = value;
  double high = value;
  Basis basis = Basis::Symbolic;

  friend Estimate operator*(const Estimate &left, const Estimate &right) {
    return {left.value * right.value, left.low * right.low, left.high * right.high,
            std::max(left.basis, right.basis)};
  }
  friend Estimate operator+(const Estimate &left, const Estimate &right) {
    return {left.value + right.value, left.low + right.low, left.high + right.high,
            std::max(left.basis, right.basis)};
  }
};

struct Observation {
  double size;
  double value;
};

/// If a polynomial with at least two coefficients fewer than there are observations passes through
/// all of them. Their sizes must be evenly spaced.
std::optional<double> continuePolynomial(const std::vector<Observation> &observations, double size);

/// By the simplest law that fits: a constant, a power, a power with a logarithm, or an exponential.
/// The range covers the laws that fit nearly as well.
Estimate fitGrowth(const std::vector<Observation> &given, double size);

} // namespace parloom
