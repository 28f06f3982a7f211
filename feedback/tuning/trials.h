// What tuning has measured. It is kept, so that a search can go on later.
#pragma once

#include "feedback/formats/tuning.h"

#include <optional>

namespace parloom {

struct Trial {
  Tuning tuning;
  /// Ascending. Empty if it failed.
  std::vector<double> seconds = {};
  /// Higher is better.
  double quality = 0;
  std::string failure = {};
};

struct Trials {
  /// Of the program, its libraries, its plan and the commands.
  std::uint64_t key = 0;
  /// The first is the program as written.
  std::vector<Trial> all;
  bool hasQuality = false;
  Tuning chosen;

  /// Those that no other beats in both time and quality, the fastest first.
  [[nodiscard]] std::vector<const Trial *> front() const;
  /// Two of its runs beat the holder's best by 3%.
  [[nodiscard]] static bool isClearlyFaster(const Trial &challenger, const Trial &holder);
};

void writeTrials(const Trials &trials, const std::filesystem::path &file);
/// Nothing if it is missing or damaged.
std::optional<Trials> readTrials(const std::filesystem::path &file);

} // namespace parloom
