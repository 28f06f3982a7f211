// Works out from the training runs of one program what each loop gains with each back end.
#pragma once

#include "feedback/flow/selection.h"
#include "feedback/planning/loop_candidates.h"
#include "feedback/planning/loop_choice.h"

namespace parloom {

struct LoopTrial {
  LoopChoice choice;
  /// Nothing if the result was not the serial one.
  std::optional<Measurement> measurement;
};

/// The first trial is one with all loops plain.
LoopResults evaluateTrials(const PlannedLoops &loops, const std::vector<LoopTrial> &trials,
                           const TimeProfile &profile);

/// For a run whose times do not count. The savings are predictions.
LoopResults evaluateUntimed(const LoopTrial &trial, const TimeProfile &profile, unsigned cores);

/// The best whole run with all loops plain.
double plainSecondsOf(const std::vector<LoopTrial> &trials);

} // namespace parloom
