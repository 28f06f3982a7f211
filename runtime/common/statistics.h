// The counts that PARLOOM_STATS reports, for speculative regions, proved loops and nests alike.
#pragma once

#include <cstdint>
#include <span>

namespace parloom {

struct Counts {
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

  std::uint64_t threadedEntries;
  std::uint64_t workerIterations;
  std::uint64_t guardPasses;
  std::int64_t loopNs;

  std::uint64_t distributedEntries;
  std::uint64_t steps;
  std::uint64_t messages;
  std::uint64_t sentBytes;
  std::uint64_t gatheredBytes;
  std::int64_t workNs;
  std::int64_t predictedNs;
  std::int64_t projectedNs;
};

/// Points into no library, since that may be unloaded before the statistics are written.
struct RegionCounts : Counts {
  const char *name;
  bool isNest;
  unsigned events;
  char lastRefusal[200];
  /// By the number of the condition.
  std::span<std::uint64_t> guardFailures;
  RegionCounts *next;
};

enum class Episode : std::uint8_t { Accepted, Refused, Stopped, Waiting, Threads, Distributed };

/// For the timeline, which keeps the first few hundred of each region. Ends now.
void noteEpisode(RegionCounts &counts, Episode event, std::int64_t sinceNs);

bool statisticsAreWanted();
/// A normal exit does this by itself.
void writeStatistics();

/// `counts` must last as long as the process. Those with one name are reported as their sum.
void addToStatistics(RegionCounts &counts);

} // namespace parloom
