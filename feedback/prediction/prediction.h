// The time of a run that is too large to make, from the time of each segment in small ones.
#pragma once

#include "feedback/formats/segments.h"
#include "feedback/prediction/growth.h"
#include "feedback/report/report.h"

namespace parloom {

struct LoopPrediction {
  SourceLine location;
  /// With all that it calls.
  double seconds = 0;
  /// The part of that by which its data outgrow the caches.
  double memorySeconds = 0;
  /// Of its own bounds, or of those of the loops in it that take time.
  Basis basis = Basis::Symbolic;
};

struct Prediction {
  std::int64_t from = 0;
  std::int64_t to = 0;
  double smallSeconds = 0;
  Estimate serialSeconds;
  double peakBytes = 0;
  /// The slowest first.
  std::vector<LoopPrediction> loops;
  /// By the number of cores. Empty without a report.
  std::vector<std::pair<unsigned, Estimate>> parallelSeconds;
  bool reusesTimings = false;
};

Prediction predict(const SmallRuns &runs, std::int64_t size, const std::optional<Report> &report);

std::string formatPrediction(const Prediction &prediction);
std::string toJson(const Prediction &prediction);

} // namespace parloom
