// What the last `parloom build` found. Its JSON form is described in docs/formats.md.
#pragma once

#include "feedback/planning/verdict.h"
#include "feedback/training/statistics.h"

#include <optional>

namespace parloom {

struct RegionReport {
  Verdict verdict;
  /// Of the whole training run, with only this region in parallel.
  std::optional<double> measuredSpeedup;
  /// From a training run of the parallel program.
  std::optional<RegionStatistics> statistics;
};

struct Report {
  static constexpr int version = 1;

  /// Hottest first.
  std::vector<RegionReport> regions;
  double serialSeconds = 0;
  /// Nothing if the parallel program was not timed, or no region pays.
  std::optional<double> parallelSeconds;
  unsigned cores = 0;
  /// The outputs that differ between the serial program's own runs.
  std::vector<std::string> unstable;

  unsigned probeRounds = 0;
  /// In the last round, as a part of the run.
  double probeOverhead = 0;
  unsigned builds = 0;
  unsigned trainingRuns = 0;
};

std::string toJson(const Report &report);
void writeReport(const Report &report, const std::filesystem::path &file);
/// Throws Error for a file that is damaged or of another version.
Report readReport(const std::filesystem::path &file);

} // namespace parloom
