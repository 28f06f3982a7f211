// Decides where helpers start, and when the program takes their records.
//
// The iterations ahead of the program are gaps, which it will run itself, and stretches:
//
//     program -> [ gap ][ stretch A ][ stretch B ][ gap ][ stretch C ...
//
// Nothing is known of the iterations' costs or their number, so nothing is fixed in advance. A
// free core gets a new helper at the first place that leaves the program about one round of its own
// work. When the program arrives at a stretch, the helper stops after its current iteration, and
// the rest becomes a gap. A helper that runs into the end of the loop reveals it, and from then on
// the remaining gaps are split in proportion. That balances uneven and triangular loops too.
#pragma once

#include "runtime/common/workers.h"
#include "runtime/speculate/region_state.h"
#include "runtime/speculate/stretch.h"

namespace parloom::speculate {

/// Runs one entry of a region at a time.
class Scheduler {
public:
  void setWorkers(unsigned count);

  void enter(const abi::Region &entered, abi::Frame &enteredFrame, RegionState &regionState);

  /// The program is at `checkpoint`, `passed` iterations after the last call. Returns where it
  /// goes on, and sets the frame's countdown.
  std::int32_t advance(std::int32_t checkpoint, std::int64_t passed, ProgramState &program);

  void leave(std::int64_t passed);

  /// For the child of a fork.
  void disownHelpers();

private:
  struct Placement {
    std::size_t index;
    std::int64_t start;
    std::int64_t limit;
  };

  void countPlainRun(std::int64_t passed);
  void surveyHelpers();
  [[nodiscard]] std::int64_t programShare(unsigned freeCores) const;
  [[nodiscard]] std::int64_t helperShare(std::int64_t programIterations) const;
  bool findPlace(std::int64_t share, Placement &placement);
  void startHelpers(std::int32_t checkpoint, bool programWaits, const ProgramState &program);
  Refusal awaitFirst(std::int32_t checkpoint, const ProgramState &program);
  std::int32_t takeFirst(std::int32_t checkpoint, ProgramState &program);
  void judge(bool paid, std::int64_t costNs);
  void drop(std::size_t index, Episode outcome = Episode::Stopped);
  void dropAll();

  unsigned workers = 1;
  Stretch pool[2 * maxWorkers];
  /// In order of start.
  Stretch *ahead[2 * maxWorkers] = {};
  std::size_t aheadCount = 0;
  unsigned nextSlot = 0;

  const abi::Region *region = nullptr;
  abi::Frame *frame = nullptr;
  RegionState *state = nullptr;
  std::int64_t iteration = 0;
  /// The iteration after the last, as far as helpers have seen.
  std::int64_t end = 0;
  std::int64_t resumedNs = 0;
  std::int64_t forkNs = 0;
  /// What a record of any length costs to apply, in this entry.
  std::int64_t leastApplyNs = 0;
  std::int64_t longestIterationNs = 0;
  bool forked = false;
  bool gained = false;
};

} // namespace parloom::speculate
