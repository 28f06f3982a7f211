// Integers that report overflow, and ranges of them.
#pragma once

#include <algorithm>
#include <cstdint>

namespace parloom::threads::guard {

using Int = std::int64_t;

inline constexpr Int noFloor = INT64_MIN;
inline constexpr Int noCeiling = INT64_MAX;

/// From `low` to `high` inclusive. Where an end is noFloor or noCeiling, values may lie beyond it.
struct Range {
  Int low = noFloor;
  Int high = noCeiling;

  [[nodiscard]] bool isEmpty() const { return low > high; }
  [[nodiscard]] bool isBounded() const { return low != noFloor && high != noCeiling; }
  [[nodiscard]] Range operator&(Range other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  [[nodiscard]] Range operator|(Range other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  /// The greatest absolute value, of a range that is bounded and not empty.
  [[nodiscard]] Int magnitude() const { return std::max(-low, high); }
};

inline constexpr Range emptyRange{noCeiling, noFloor};

// These three return false on overflow.
[[nodiscard]] inline bool add(Int &sum, Int amount) {
  return !__builtin_add_overflow(sum, amount, &sum);
}
[[nodiscard]] inline bool subtract(Int &rest, Int amount) {
  return !__builtin_sub_overflow(rest, amount, &rest);
}
[[nodiscard]] inline bool addProduct(Int &sum, Int left, Int right) {
  Int product;
  return !__builtin_mul_overflow(left, right, &product) && add(sum, product);
}

/// Exact even where the difference does not fit an Int.
inline std::uint64_t distance(Int low, Int high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

// Every `divisor` and `step` is positive.
inline Int floorDivide(Int value, Int divisor) { return value / divisor - (value % divisor < 0); }
inline Int ceilDivide(Int value, Int divisor) { return value / divisor + (value % divisor > 0); }

/// The integers that lie in `range` once multiplied by `divisor`.
inline Range divideInwards(Range range, Int divisor) {
  return {ceilDivide(range.low, divisor), floorDivide(range.high, divisor)};
}

/// Raises `value` to the next number that is a multiple of `step` away from `origin`.
[[nodiscard]] inline bool alignUp(Int &value, Int origin, Int step) {
  if (!subtract(origin, value))
    return false;
  const Int rest = origin % step;
  return add(value, rest < 0 ? rest + step : rest);
}

/// An integer type of 1 to 64 bits.
struct IntegerType {
  Int bits = 64;
  bool isUnsigned = false;

  bool operator==(const IntegerType &) const = default;
  [[nodiscard]] Int bytes() const { return bits / 8; }
  [[nodiscard]] Range range() const {
    if (isUnsigned)
      return {0, bits == 64 ? noCeiling : noCeiling >> (63 - bits)};
    return {noFloor >> (64 - bits), noCeiling >> (64 - bits)};
  }
  /// Returns false if the result does not fit an Int.
  [[nodiscard]] bool wrap(Int &value) const {
    const std::uint64_t top = static_cast<std::uint64_t>(value) << (64 - bits);
    value =
        isUnsigned ? static_cast<Int>(top >> (64 - bits)) : static_cast<Int>(top) >> (64 - bits);
    return !isUnsigned || value >= 0;
  }
};

} // namespace parloom::threads::guard
