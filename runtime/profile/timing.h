// The timing runtime's state, shared by its probes and its output.
//
// It runs in the middle of the user's code, signal handlers included. So it calls no allocator,
// does no floating-point arithmetic, and leaves errno as it found it.
#pragma once

#include "runtime/profile/timing_abi.h"

#include <cstddef>
#include <cstdint>

namespace parloom::timing {

inline std::uint64_t ticksNow() { return __builtin_ia32_rdtsc(); }

/// What probes cost on this machine, in ticks for `batch` entries.
struct ProbeCosts {
  static constexpr unsigned batch = 64;
  std::uint64_t timed;
  std::uint64_t skipped;
};

/// Makes the calling thread the one that is timed, and measures the probes' costs.
ProbeCosts startTiming();
/// In the child of a fork: times the calling thread, and its open regions from now.
void restartTiming();

/// Charges every open region for its time so far, and leaves it open.
void chargeOpenRegions();
/// Ends the open regions of a table that is about to be unmapped.
void closeRegionsOf(const ProbeTable &table);
/// Brings `entries` up to date, and has the next entry call the runtime. Returns the number added.
std::uint64_t countSkippedEntries(Probe &probe);

/// Whether a thread that is not timed has entered a region.
bool sawOtherThreads();

/// Zeroed memory that is never freed, or null.
void *allocateForever(std::size_t size);

} // namespace parloom::timing
