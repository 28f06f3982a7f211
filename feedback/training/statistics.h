// Reads what the runtime writes to PARLOOM_STATS.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace parloom {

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

  /// The time of the iterations that the program skipped, less what that cost it.
  [[nodiscard]] double savedSeconds() const;
};

/// By region name.
using Statistics = std::map<std::string, RegionStatistics>;

/// The sums over the folder's files.
Statistics readStatistics(const std::filesystem::path &folder);

} // namespace parloom
