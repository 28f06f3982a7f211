// What the runtime learns about a region across its entries, and reports in PARLOOM_STATS.
#pragma once

#include "runtime/abi.h"
#include "runtime/common/statistics.h"
#include "runtime/speculate/refusal.h"
#include "runtime/speculate/tripwire.h"

namespace parloom::speculate {

struct RegionState : RegionCounts {
  bool forcedSerial;

  /// Of plain code, lately.
  std::int64_t iterationNs;
  /// A helper's pace as a part of the program's, in hundredths.
  std::int64_t helperPace;
  /// How long the program aims to run between two records.
  std::int64_t roundNs;
  /// Stretches in a row that did not pay, and when to try the next.
  unsigned failures;
  std::int64_t pausedUntilNs;
  /// Set for good once stretches fail in a row, in case that is why. See readsSettingsAhead.
  bool readsExactly;
  Tripwire tripwire;

  void noteRefusal(const Refusal &refusal);
};

/// Null if there is no memory for it.
RegionState *stateOf(abi::Region &region);

} // namespace parloom::speculate
