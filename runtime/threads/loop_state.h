// What the runtime keeps for each proved loop.
#pragma once

#include "runtime/common/statistics.h"
#include "runtime/threads/guard/guard.h"
#include "runtime/threads/payoff.h"

#include <atomic>

namespace parloom::threads {

/// One of the parallel loops that Polly made of a nest.
struct PollyLoop {
  void (*body)(void *);
  Payoff payoff;
};

struct LoopState : RegionCounts {
  /// Plain, Threads, Polly or ParallelPolly.
  abi::Way way;
  bool isCounted;

  /// The thread whose entry is being watched, or null. Only it may use the rest.
  std::atomic<const void *> watcher;
  const void *watcherFrame;
  std::int64_t beganNs;
  /// When the entry's plain code began, and its trips if they are known.
  std::int64_t plainSinceNs;
  std::uint64_t trips;
  bool usedPool;

  /// Short entries that were watched, less those that long ones have paid for.
  std::int64_t unpaidWatches;
  /// What Loop::skips was last set to, after an entry with this time and these trips.
  std::int64_t skips;
  std::int64_t skippedNs;
  std::uint64_t skippedTrips;

  Payoff payoff;
  GuardMemory *guardMemory;
  PollyLoop pollyLoops[16];

  [[nodiscard]] bool isWatchedHere() const {
    return watcher.load(std::memory_order_relaxed) == __builtin_thread_pointer();
  }

  void countThreaded(std::uint64_t threadedTrips, const Effort &effort) {
    usedPool = true;
    parallelIterations += threadedTrips;
    workerIterations += effort.workerTrips;
  }
};

/// Makes Loop::runtimeState, or returns null. Safe in a signal handler, and keeps errno.
LoopState *createState(abi::Loop &loop);

inline LoopState *stateOf(abi::Loop &loop) {
  return static_cast<LoopState *>(
      std::atomic_ref(loop.runtimeState).load(std::memory_order_acquire));
}

/// The loop whose Way::ParallelPolly this thread last began to watch.
LoopState *&currentPollyNest();

} // namespace parloom::threads
