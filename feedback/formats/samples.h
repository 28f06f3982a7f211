// The dependence profile: what tracers saw of each region, with its windows added up.
#pragma once

#include "feedback/formats/trace.h"

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace parloom {

struct Sample {
  /// A site, as reached through one path of calls. Node 0 stands for the region itself.
  struct Node {
    unsigned parent = 0;
    std::uint64_t site = 0;
    /// For a block, its runs. For a call or a copy, the bytes that it touched in bulk.
    std::uint64_t work = 0;
  };

  struct Edge {
    trace::EdgeKind kind{};
    unsigned from = 0;
    unsigned to = 0;
    /// In how many iterations it showed, and from how many it carried a new value.
    std::uint64_t count = 0;
    std::uint64_t changes = 0;
    /// Whether only the region's very first iteration gave it a new value.
    bool onlyAtStart = true;
    /// The time, or the address of a new block, which is another in a helper.
    bool isUnpredictable = false;
    /// Set for state that a library hides.
    std::string hiddenName;
  };

  struct Window {
    /// Those that are whole.
    std::uint64_t iterations = 0;
    /// If a helper could not have gone on: why, and at which call.
    std::string stopReason;
    unsigned stopNode = 0;
  };

  /// A parent comes before its children.
  std::vector<Node> nodes{1};
  std::vector<Edge> edges;
  std::vector<Window> windows;
  /// By block, whether its two-way branch took each successor.
  std::map<std::uint64_t, std::array<bool, 2>> ways;

  [[nodiscard]] std::uint64_t iterations() const;
};

/// By region name. Throws FormatError for a malformed file.
std::map<std::string, Sample> readSamples(const std::filesystem::path &folder);
/// The region that one file of such a folder is about. Empty if its tracer wrote nothing.
std::string regionOfSample(const std::filesystem::path &file);

} // namespace parloom
