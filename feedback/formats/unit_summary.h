// What the plugin notes about each compilation before it transforms anything, so that the next
// `parloom build` can tell what an edit changed. It only decides what is measured again.
//
// Memory is named by a root and a path. The roots are "@name" for a global, "%2" for what the third
// parameter points to, "$1" for a local object, and "?" for anything. In a path, "+8" is a field
// and
// "*" follows the pointer that is stored there.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace parloom {

using Locations = std::set<std::string>;

/// Cuts the path short, so that walking a list names few locations.
std::string extendLocation(const std::string &location, const std::string &path);

/// A function, or a part of one.
struct CodeSummary {
  std::uint64_t fingerprint = 0;
  /// By file, the lines of its tokens. Those of two versions with one fingerprint pair up.
  std::map<std::string, std::vector<unsigned>> lines;
  /// The keys of the global variables that it names.
  std::set<std::string> globals;
};

struct ArgumentSummary {
  /// The constant that is passed, or "%N" for the caller's own parameter, or empty.
  std::string value;
  /// Local objects are numbered within the call.
  Locations pointsTo;

  bool operator==(const ArgumentSummary &) const = default;
};

struct CallSummary {
  /// The table of regions has its callee.
  std::string region;
  std::vector<ArgumentSummary> arguments;
  /// As far as the callee's declaration tells.
  bool mayWrite = false;
  bool mayRead = false;
};

/// A function after inlining.
struct ProcedureSummary {
  CodeSummary code;
  unsigned parameters = 0;
  /// What its own instructions may write and read, other than its local objects.
  Locations mod;
  Locations use;
  std::vector<CallSummary> calls;
  /// For each loop, the sum of the constants that bound it.
  std::multiset<std::uint64_t> loopBounds;
};

struct RegionSummary {
  CodeSummary code;
  /// Of the code between the region before it and itself, which a group of siblings covers.
  std::uint64_t approach = 0;
};

struct UnitSummary {
  /// By key, the functions as they are written: before inlining, and without the system's.
  std::map<std::string, CodeSummary> sources;
  std::map<std::string, ProcedureSummary> procedures;
  std::map<std::string, RegionSummary> regions;
  /// By key, the fingerprints of the global variables' initial values.
  std::map<std::string, std::uint64_t> initializers;
  /// Those of them that are single numbers, and so may say how much work there is.
  std::set<std::string> numbers;
};

inline constexpr const char *unitSummaryExtension = ".summary";

/// The file is named after its contents.
void writeUnitSummary(const UnitSummary &unit, const std::filesystem::path &folder);
/// Throws FormatError for a damaged file.
UnitSummary readUnitSummary(const std::filesystem::path &file);

} // namespace parloom
