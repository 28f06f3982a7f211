#include "feedback/check/speed_floor.h"

#include <algorithm>

namespace parloom {
namespace {

/// Even runs that agree are no more exact than this.
constexpr double leastNoise = 0.02;

/// How far the two best runs differ.
double noiseOf(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return seconds[1] / seconds[0] - 1;
}

} // namespace

double speedupOf(const std::vector<double> &serialSeconds,
                 const std::vector<double> &parallelSeconds) {
  return std::ranges::min(serialSeconds) / std::ranges::min(parallelSeconds);
}

bool isClearlyUnder(double floor, const std::vector<double> &serialSeconds,
                    const std::vector<double> &parallelSeconds) {
  const double noise = std::max({leastNoise, noiseOf(serialSeconds), noiseOf(parallelSeconds)});
  return speedupOf(serialSeconds, parallelSeconds) * (1 + noise) < floor;
}

} // namespace parloom
