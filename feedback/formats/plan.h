// parloom.plan: which regions run in parallel, and the hints that make them pay.
// Nothing in a plan is trusted. A wrong hint costs speed, never correctness.
#pragma once

#include "feedback/formats/files.h"
#include "feedback/formats/tuning.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace parloom {

/// Ordinals of loads, stores, calls and branches within one function or region.
using SiteSet = std::set<unsigned>;

struct PlannedRegion {
  /// The later members of a sibling group, in program order. Empty for a loop.
  std::vector<std::string> siblings;
  /// Mean time of one iteration or sibling in training, and their mean number per entry.
  std::uint64_t iterationNs = 0;
  std::uint64_t trips = 0;
  /// What a helper runs for the iterations that it skips.
  SiteSet head;
  /// What the program replays in order.
  SiteSet tail;

  bool operator==(const PlannedRegion &) const = default;
};

/// A group of siblings is named by its first member and this mark, since that may be a planned
/// loop.
inline constexpr char siblingsMark = '+';

inline std::string firstMemberOf(const std::string &region) {
  return region.substr(0, region.size() - (region.ends_with(siblingsMark) ? 1 : 0));
}

/// How a loop can run inside the program's own process.
enum class Backend : std::uint8_t { Threads, Polly, ParallelPolly };

/// As plans, reports and the runtime's settings spell them.
inline constexpr std::array<std::string_view, 3> backendNames{"threads", "polly", "parallel-polly"};

/// The back end of Plan::regions.
inline constexpr std::string_view speculationName = "speculation";

inline std::string_view nameOf(Backend backend) {
  return backendNames.at(static_cast<std::size_t>(backend));
}

struct PlannedLoop {
  /// Several while they are on trial. The program uses the first that could be compiled.
  std::set<Backend> backends;
  /// Mean time and iterations of one entry in training.
  std::uint64_t entryNs = 0;
  std::uint64_t trips = 0;

  bool operator==(const PlannedLoop &) const = default;
};

inline constexpr std::string_view mpiName = "mpi";

/// Makes the program one for mpirun, even if it has no nest.
struct MpiPlan {
  /// The compiler analyzes each again.
  std::set<std::string> nests;
  /// The functions that they call in other files, which those files vouch for if they are pure.
  std::set<std::string> callees;
  /// Whether the cost model is overruled.
  bool forced = false;

  bool operator==(const MpiPlan &) const = default;
};

struct Plan {
  static constexpr int version = 1;

  /// Those that run in helpers, by name.
  std::map<std::string, PlannedRegion> regions;
  /// Functions that regions reach from another file or through a pointer.
  std::set<std::string> clones;
  /// Functions of which a head needs only a part.
  std::map<std::string, SiteSet> predictors;
  /// Functions that hold a part of a tail, or with no sites, that lie on the way to one.
  std::map<std::string, SiteSet> tails;
  /// Those that run on threads or as Polly compiles them, by name.
  std::map<std::string, PlannedLoop> loops;
  /// FunctionFacts::effects, by the key of each non-local function that those loops reach.
  std::map<std::string, std::string> summaries;
  std::optional<MpiPlan> mpi;
  Tuning tuning;

  bool operator==(const Plan &) const = default;
};

Plan readPlan(const std::filesystem::path &file);
std::string formatPlan(const Plan &plan);

/// By region, a digest of the code for which it was planned. Only `parloom check` looks at these.
using Fingerprints = std::map<std::string, std::string>;

Fingerprints readFingerprints(const std::filesystem::path &file);
/// Replaces the file atomically.
void writePlan(const Plan &plan, const std::filesystem::path &file,
               const Fingerprints &fingerprints = {});

} // namespace parloom
