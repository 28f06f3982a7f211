// The meaning of a loop's terms by brute force, to hold the guard against.
#pragma once

#include "tests/unit/guard_loop.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace parloom {

/// Finds only touches that can really happen. Of a long range it tries the two ends, and it leaves
/// out loads from beyond `memory`.
class Enumeration {
public:
  using Wide = __int128;

  struct Touch {
    Wide iteration;
    /// As the machine sees it.
    std::uint64_t address;
    Wide size;

    [[nodiscard]] bool meets(const Touch &other) const {
      return other.address - address < size || address - other.address < other.size;
    }
  };

  Enumeration(const GuardLoop &loop, Wide trips, std::span<const char> memory)
      : loop(loop), trips(trips), memory(memory) {}

  std::vector<Touch> touchesOf(std::uint64_t access) {
    const auto [address, size] = loop.accesses[access];
    std::vector<Touch> touches;
    for (const Point &point : pointsOf({0, address, size}))
      if (point[size] > 0)
        touches.push_back({point[0], static_cast<std::uint64_t>(point[address]), point[size]});
    return touches;
  }

private:
  using Term = abi::Term;
  /// A value for each term.
  using Point = std::vector<Wide>;

  static std::vector<Wide> sample(Wide low, Wide high) {
    std::vector<Wide> values;
    for (Wide value = low; value <= high; ++value) {
      if (value == low + 4)
        value = std::max(value, high - 3);
      values.push_back(value);
    }
    return values;
  }

  void markUsed(std::uint64_t number, std::vector<bool> &used) const {
    const Term &term = loop.terms[number];
    used[number] = true;
    if (term.kind <= Term::Parameter || term.kind == Term::Between)
      return;
    markUsed(term.left, used);
    if (term.kind != Term::Counter && term.kind != Term::Signed && term.kind != Term::Unsigned &&
        term.kind != Term::Load)
      markUsed(term.right, used);
  }

  std::vector<Point> pointsOf(std::initializer_list<std::uint64_t> roots) {
    std::vector<bool> used(loop.terms.size());
    for (const std::uint64_t root : roots)
      markUsed(root, used);
    std::vector<Point> points{Point(used.size())};
    for (std::size_t number = 0; number < used.size(); ++number) {
      if (!used[number])
        continue;
      const Term &term = loop.terms[number];
      const auto between = term.kind == Term::Between ? valuesBetween(term) : std::vector<Wide>();
      std::vector<Point> longer;
      for (Point &point : points)
        for (const Wide value : term.kind == Term::Between ? between : valuesAt(term, point))
          if (longer.size() < 400 && value > -limit && value < limit) {
            point[number] = value;
            longer.push_back(point);
          }
      points = std::move(longer);
    }
    return points;
  }

  std::vector<Wide> valuesBetween(const Term &term) {
    Wide low = limit, high = -limit;
    for (const std::uint64_t operand : {term.left, term.right})
      for (const Point &point : pointsOf({operand}))
        low = std::min(low, point[operand]), high = std::max(high, point[operand]);
    return sample(low, high);
  }

  static Wide wrap(Wide value, std::int64_t bits, bool isSigned) {
    const Wide modulus = Wide{1} << bits, rest = value & (modulus - 1);
    return isSigned && rest >= modulus / 2 ? rest - modulus : rest;
  }

  [[nodiscard]] std::vector<Wide> valuesAt(const Term &term, const Point &point) const {
    Wide result = 0;
    switch (term.kind) {
    case Term::Iteration:
      return sample(0, trips - 1);
    case Term::Constant:
      return {term.left};
    case Term::Parameter:
      return {loop.parameters[term.left]};
    case Term::Counter:
      return sample(0, point[term.left]);
    case Term::Add:
      return {point[term.left] + point[term.right]};
    case Term::Multiply:
      return {__builtin_mul_overflow(point[term.left], point[term.right], &result) ? limit
                                                                                   : result};
    case Term::Signed:
    case Term::Unsigned:
      return {wrap(point[term.left], term.right, term.kind == Term::Signed)};
    case Term::Min:
      return {std::min(point[term.left], point[term.right])};
    case Term::Max:
      return {std::max(point[term.left], point[term.right])};
    case Term::Divide:
      return {point[term.right] == 0 ? limit : point[term.left] / point[term.right]};
    case Term::Remainder:
      return {point[term.right] == 0 ? limit : point[term.left] % point[term.right]};
    default:
      const Wide offset = point[term.left] - reinterpret_cast<std::int64_t>(memory.data());
      if (offset < 0 || offset + term.right > std::ssize(memory))
        return {};
      std::memcpy(&result, &memory[offset], term.right);
      return {wrap(result, term.right * 8, true)};
    }
  }

  /// A value this large is dropped.
  static constexpr Wide limit = Wide{1} << 120;

  const GuardLoop &loop;
  Wide trips;
  std::span<const char> memory;
};

} // namespace parloom
