// The earlier build's measurements of regions that an edit has not touched, which spare trial runs.
#pragma once

#include "feedback/formats/profile.h"
#include "feedback/planning/loop_choice.h"
#include "feedback/report/report.h"

namespace parloom {

/// By loop. Each saving is a part of the loop's own time.
using KeptVariants = std::map<std::string, std::map<Backend, Variant>>;

struct KeptTrials {
  /// By speculative region, the speed-up of all training with only that region in parallel.
  std::map<std::string, double> speedups;
  KeptVariants variants;
};

/// Those of the `unaffected` regions that still do about the same work.
KeptTrials trialsToKeep(const Report &earlier, const Plan &unaffected, const TimeProfile &before,
                        const TimeProfile &now);

} // namespace parloom
