// What the runtime learns about a region across its entries, and reports in PARLOOM_STATS.
#pragma once

#include "runtime/abi.h"
#include "runtime/speculate/refusal.h"

namespace parloom::speculate {

struct RegionState {
  char *name;
  bool forcedSerial;

  std::uint64_t entries;
  std::uint64_t iterations;
  std::uint64_t parallelIterations;
  std::uint64_t accepted;
  std::uint64_t refused;
  std::uint64_t stopped;
  /// The helpers' time in accepted stretches, and the program's in plain code and in the runtime.
  std::int64_t helperNs;
  std::int64_t plainNs;
  std::int64_t overheadNs;
  std::int64_t waitNs;
  char lastRefusal[200];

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

  RegionState *next;

  void noteRefusal(const Refusal &refusal);
};

/// Null if there is no memory for it.
RegionState *stateOf(abi::Region &region);

/// For the child of a fork, whose counts start again.
void forgetStatistics();

} // namespace parloom::speculate
