#include "feedback/prediction/summation.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

namespace parloom {
namespace {

using Kind = Formula::Kind;

constexpr double mostPoints = 20'000;

std::uint64_t lowBits(std::int64_t value, std::int64_t bits) {
  return bits >= 64 ? value : value & ((std::uint64_t{1} << bits) - 1);
}

bool isTied(const Formula &formula, const FunctionSegments &function, const Values &values) {
  if (formula.kind == Kind::Value)
    return values.contains(formula.number);
  if (formula.kind == Kind::Counter)
    return hasTiedBounds(static_cast<int>(formula.number), function, values);
  return std::ranges::all_of(
      formula.operands, [&](const Formula &operand) { return isTied(operand, function, values); });
}

class Summation {
public:
  Summation(const FunctionSegments &function, int innermost, const std::vector<Formula> &conditions,
            const Values &values)
      : values(values), counters(function.loops.size()) {
    levels.emplace_back();
    keepTied(conditions, function);
    for (int loop = innermost; loop != noLoop; loop = function.loops[loop].parent) {
      const SegmentLoop &own = function.loops[loop];
      levels.push_back(
          {loop, hasTiedBounds(loop, function, values) ? &own.trips.front() : nullptr});
      keepTied(own.conditions, function);
      if (levels.back().trips != nullptr)
        noteCounters(*levels.back().trips);
    }
    pointsPerLoop = std::ceil(
        std::pow(mostPoints, 1.0 / static_cast<double>(std::max<std::size_t>(used.size(), 1))));
  }

  double sum() { return sum(levels.size() - 1); }

private:
  /// The first stands for the place itself.
  struct Level {
    int loop = noLoop;
    const Formula *trips = nullptr;
    std::vector<const Formula *> conditions = {};
  };

  void keepTied(const std::vector<Formula> &conditions, const FunctionSegments &function) {
    for (const Formula &condition : conditions)
      if (isTied(condition, function, values)) {
        levels.back().conditions.push_back(&condition);
        noteCounters(condition);
      }
  }

  void noteCounters(const Formula &formula) {
    if (formula.kind == Kind::Counter)
      used.insert(formula.number);
    for (const Formula &operand : formula.operands)
      noteCounters(operand);
  }

  double sum(std::size_t depth) {
    const Level &level = levels[depth];
    if (!std::ranges::all_of(level.conditions,
                             [&](const Formula *each) { return evaluate(*each) != 0; }))
      return 0;
    if (depth == 0)
      return 1;
    const double trips =
        level.trips != nullptr
            ? static_cast<double>(std::max<std::int64_t>(evaluate(*level.trips), 0))
            : 1;
    if (!used.contains(level.loop))
      return trips * sum(depth - 1);
    const auto points = static_cast<std::int64_t>(std::min(trips, pointsPerLoop));
    const double width = trips / static_cast<double>(points);
    double total = 0;
    for (std::int64_t point = 0; point < points; ++point) {
      // At random within its part, lest the points keep step with a test such as i % 8.
      counters[level.loop] = static_cast<std::int64_t>(
          (static_cast<double>(point) + std::generate_canonical<double, 30>(random)) * width);
      total += width * sum(depth - 1);
    }
    return total;
  }

  [[nodiscard]] std::int64_t evaluate(const Formula &formula) const {
    const auto &[kind, number, operands] = formula;
    if (operands.empty())
      return kind == Kind::Constant ? number
             : kind == Kind::Value  ? values.at(number)
                                    : counters[number];
    std::uint64_t left = evaluate(operands.front());
    if (kind == Kind::Unsigned || kind == Kind::Not)
      return static_cast<std::int64_t>(
          kind == Kind::Not ? left == 0 : lowBits(static_cast<std::int64_t>(left), number));
    if (kind == Kind::Signed)
      return static_cast<std::int64_t>(left << (64 - number)) >> (64 - number);
    for (std::size_t at = 1; at < operands.size(); ++at) {
      const std::uint64_t right = evaluate(operands[at]);
      const bool isLess = number != 0
                              ? left < right
                              : static_cast<std::int64_t>(left) < static_cast<std::int64_t>(right);
      left = kind == Kind::Sum       ? left + right
             : kind == Kind::Product ? left * right
             : kind == Kind::Quotient
                 ? lowBits(static_cast<std::int64_t>(left), number) /
                       std::max<std::uint64_t>(lowBits(static_cast<std::int64_t>(right), number), 1)
             : kind == Kind::Less                ? std::uint64_t{isLess}
             : kind == Kind::Equal               ? std::uint64_t{left == right}
             : isLess == (kind == Kind::Minimum) ? left
                                                 : right;
    }
    return static_cast<std::int64_t>(left);
  }

  const Values &values;
  std::vector<Level> levels;
  std::set<std::int64_t> used;
  std::vector<std::int64_t> counters;
  double pointsPerLoop = 1;
  std::minstd_rand random;
};

} // namespace

bool hasTiedBounds(int loop, const FunctionSegments &function, const Values &values) {
  const std::vector<Formula> &trips = function.loops[loop].trips;
  return !trips.empty() && isTied(trips.front(), function, values);
}

double sumIterations(const FunctionSegments &function, int loop,
                     const std::vector<Formula> &conditions, const Values &values) {
  return Summation(function, loop, conditions, values).sum();
}

} // namespace parloom
