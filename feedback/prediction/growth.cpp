#include "feedback/prediction/growth.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace parloom {
namespace {

using Law = std::function<double(double)>;

struct Fit {
  /// The root of the mean square of its relative errors, with a penalty for each free parameter.
  double error;
  double value;
};

/// By least squares on relative errors: a * law(n), and with `hasOffset` a constant on top.
Fit fitLaw(const std::vector<Observation> &observations, const Law &law, bool hasOffset,
           double size, double penalty) {
  double xx = 0, xy = 0, yy = 0, x = 0, y = 0;
  for (const auto &[n, value] : observations) {
    xx += std::pow(law(n) / value, 2);
    xy += law(n) / value / value;
    yy += 1 / value / value;
    x += law(n) / value;
    y += 1 / value;
  }
  const double determinant = xx * yy - xy * xy;
  const double factor = hasOffset ? (x * yy - y * xy) / determinant : x / xx;
  const double offset = hasOffset ? (y * xx - x * xy) / determinant : 0;
  double squares = 0;
  for (const auto &[n, value] : observations)
    squares += std::pow((factor * law(n) + offset) / value - 1, 2);
  // No law is believed to explain less than this.
  constexpr double leastError = 3e-4;
  const double predicted = factor * law(size) + offset;
  const double error =
      (leastError + std::sqrt(squares / static_cast<double>(observations.size()))) * penalty;
  return {std::isfinite(predicted) && std::isfinite(error) && predicted >= 0 ? error : HUGE_VAL,
          predicted};
}

/// Of the logarithm of the values, over `measure` of the sizes.
double slopeOver(const std::vector<Observation> &observations, const Law &measure) {
  const Observation &middle = observations[observations.size() / 3];
  return std::log(observations.back().value / middle.value) /
         (measure(observations.back().size) - measure(middle.size));
}

} // namespace

std::optional<double> continuePolynomial(const std::vector<Observation> &observations,
                                         double size) {
  std::vector<long double> differences;
  differences.reserve(observations.size());
  for (const Observation &each : observations)
    differences.push_back(each.value);
  const double step = observations[1].size - observations[0].size;
  const long double steps = (size - observations[0].size) / step;
  long double value = 0;
  long double binomial = 1;
  for (int degree = 0; differences.size() > 2; ++degree) {
    // Rounding a smooth law to whole counts makes small high differences, which may agree by
    // chance.
    const bool isRounding =
        degree > 2 && std::abs(differences.front()) < std::pow(std::min(step, 2.0), degree);
    value += binomial * differences.front();
    binomial *= (steps - degree) / (degree + 1);
    for (std::size_t at = 0; at + 1 < differences.size(); ++at)
      differences[at] = differences[at + 1] - differences[at];
    differences.pop_back();
    if (!isRounding && std::ranges::all_of(differences, [](long double each) { return each == 0; }))
      return static_cast<double>(value);
  }
  return std::nullopt;
}

Estimate fitGrowth(const std::vector<Observation> &given, double size) {
  std::vector<Observation> observations;
  std::ranges::copy_if(given, std::back_inserter(observations),
                       [](const Observation &each) { return each.value > 0; });
  if (observations.size() < 4) {
    double sum = 0;
    for (const Observation &each : given)
      sum += each.value;
    const double mean = given.empty() ? 0 : sum / static_cast<double>(given.size());
    return {mean, mean / 2, mean * 2, Basis::Fitted};
  }

  std::vector<Fit> fits{fitLaw(observations, [](double) { return 1.0; }, false, size, 0.5)};
  for (const double power : {-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0})
    for (const int logarithms : {0, 1, -1}) {
      const Law law = [=](double n) {
        return std::pow(n, power) * std::pow(std::log(n + 1), logarithms);
      };
      const double penalty = (logarithms == 0 ? 1 : 1.3) * (power == std::floor(power) ? 1 : 1.3);
      if (power == 0 && logarithms == 0)
        continue;
      fits.push_back(fitLaw(observations, law, false, size, penalty));
      fits.push_back(
          fitLaw(observations, law, true, size, (logarithms == 0 || power == 0 ? 2 : 3) * penalty));
    }
  const double power = slopeOver(observations, [](double n) { return std::log(n); });
  fits.push_back(
      fitLaw(observations, [=](double n) { return std::pow(n, power); }, false, size, 3));
  const double rate = slopeOver(observations, std::identity());
  const double last = observations.back().size;
  if (std::abs(rate) > 0.05)
    fits.push_back(fitLaw(
        observations, [=](double n) { return std::exp(rate * (n - last)); }, false, size, 1.5));

  const Fit best = std::ranges::min(fits, {}, &Fit::error);
  Estimate estimate{best.value, best.value * (1 - std::min(0.5, 2 * best.error)),
                    best.value * (1 + 2 * best.error), Basis::Fitted};
  for (const Fit &fit : fits)
    if (fit.error < 1.6 * best.error) {
      estimate.low = std::min(estimate.low, fit.value);
      estimate.high = std::max(estimate.high, fit.value);
    }
  return estimate;
}

} // namespace parloom
