// Reads what the runtime writes to PARLOOM_STATS.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace parloom {

struct TimelineEvent {
  /// "accepted", "refused", "stopped", "waiting", "threads" or "distributed".
  std::string kind;
  /// Since the process entered its first region.
  std::int64_t fromUs = 0;
  std::int64_t toUs = 0;
};

struct RegionStatistics {
  std::uint64_t iterations = 0;
  std::uint64_t parallelIterations = 0;
  /// Helpers' records.
  std::uint64_t accepted = 0;
  std::uint64_t refused = 0;
  /// The program's own time in the region's code, and in the runtime.
  double plainSeconds = 0;
  double runtimeSeconds = 0;
  std::string lastRefusal;

  std::uint64_t entries = 0;
  /// Of a proved loop.
  std::uint64_t threadedEntries = 0;
  std::uint64_t workerIterations = 0;
  double loopSeconds = 0;
  std::uint64_t guardPasses = 0;
  /// By the number of the first condition that failed.
  std::map<std::size_t, std::uint64_t> guardFailures = {};
  /// Of a nest under MPI.
  std::uint64_t distributedEntries = 0;
  std::uint64_t messages = 0;
  std::uint64_t sentBytes = 0;
  std::uint64_t gatheredBytes = 0;
  /// Of one process.
  std::vector<TimelineEvent> timeline = {};

  [[nodiscard]] std::uint64_t failedGuards() const;
  /// The time of the iterations that the program skipped, less what that cost it.
  [[nodiscard]] double savedSeconds() const;
};

/// By region name.
using Statistics = std::map<std::string, RegionStatistics>;

/// The sums over the folder's files.
Statistics readStatistics(const std::filesystem::path &folder);

} // namespace parloom
