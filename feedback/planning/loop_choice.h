// Chooses among the back ends of nested loops. Only the outermost one in use gets the cores.
#pragma once

#include "feedback/formats/plan.h"
#include "feedback/planning/nesting.h"
#include "feedback/training/statistics.h"

#include <optional>

namespace parloom {

/// The loops that do not run as written.
using LoopChoice = std::map<std::string, Backend>;

/// One loop with one back end, while no loop around it had the cores.
struct Variant {
  unsigned runs = 0;
  /// As in Gain, from the best run.
  double saving = 0;
  double reach = 1;
  std::optional<RegionStatistics> statistics;
  bool changesResult = false;
};

struct LoopResult {
  /// As written: its part of the training time, and how many runs timed it so.
  double share = 0;
  unsigned plainRuns = 0;
  /// Nothing if the runtime's statistics lack it, so that only whole runs tell its speed.
  std::optional<double> entrySeconds;
  /// Those that ran.
  std::map<Backend, Variant> variants;
};

using LoopResults = std::map<std::string, LoopResult>;

/// The variants that together save the most, of those that are measurably faster than plain.
LoopChoice chooseFastest(const LoopResults &results, const TimeProfile &profile);

/// Whatever their speed, the outermost variants that were not always stopped by their guard.
LoopChoice chooseOutermost(const LoopResults &results, const TimeProfile &profile);

/// What each chosen loop adds to those around it. One that did not run adds nothing.
Gains gainsOf(const LoopChoice &choice, const LoopResults &results, const TimeProfile &profile);

/// Null if the loop did not run with that back end.
const Variant *findVariant(const LoopResults &results, const std::string &loop, Backend backend);

} // namespace parloom
