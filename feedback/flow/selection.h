// Finds out by measuring which of the planned regions pay.
#pragma once

#include "feedback/training/statistics.h"

#include <functional>
#include <optional>
#include <set>
#include <vector>

namespace parloom {

/// Of a whole run. Less than this is within the noise of a quiet machine.
inline constexpr double leastSpeedup = 1.02;

struct Measurement {
  double seconds = 0;
  Statistics statistics;
};

/// One training run in which only these regions are parallel.
using Measure = std::function<Measurement(const std::set<std::string> &)>;

struct Selection {
  std::set<std::string> kept;
  /// Of the whole training run, with only that region in parallel.
  std::map<std::string, double> speedups;
  Statistics statistics;
  /// With the kept regions in parallel, and with none.
  double parallelSeconds = 0;
  double serialSeconds = 0;
};

/// `regions` come hottest first. Makes at most `runs` measurements, which must be 4 or more.
/// A region with a `known` speed-up gets no run of its own.
Selection selectRegions(const std::vector<std::string> &regions, double plainSeconds, unsigned runs,
                        const Measure &measure, const std::map<std::string, double> &known = {});

} // namespace parloom
