// Finds out by measuring which back end each proved loop should get.
#pragma once

#include "feedback/flow/kept_trials.h"
#include "feedback/flow/loop_trials.h"

namespace parloom {

/// One training run. It returns nothing if Polly was in use and the result was not the serial one.
using MeasureLoops = std::function<std::optional<Measurement>(const LoopChoice &)>;

struct LoopSelection {
  LoopChoice chosen;
  LoopResults results;
  /// The best whole run with all loops plain, if there was one.
  std::optional<double> plainSeconds;
  unsigned runs = 0;
};

/// Makes at most `runs` measurements, which must be 2 or more.
LoopSelection selectLoops(const PlannedLoops &loops, const TimeProfile &profile, unsigned cores,
                          unsigned runs, const MeasureLoops &measure,
                          const KeptVariants &kept = {});

/// Makes one run, with each loop's first back end, and looks only at the guards.
LoopSelection selectLoopsUntimed(const PlannedLoops &loops, const TimeProfile &profile,
                                 unsigned cores, const MeasureLoops &measure);

bool usesPolly(const LoopChoice &choice);

} // namespace parloom
