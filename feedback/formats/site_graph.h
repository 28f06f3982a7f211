// The static dependences within one traced function, which the plugin writes for the planner.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace parloom {

struct SiteGraph {
  static constexpr int none = -1;

  enum class Kind : std::uint8_t {
    /// The function's parameters come first, in order.
    Argument,
    Arithmetic,
    /// Only of a function that returns normally, or of a step that goes on.
    Return,
    Load,
    Store,
    /// A load or a store of an integer that is only added to.
    Counter,
    Call,
    Branch,
  };

  struct Instruction {
    Kind kind = Kind::Arithmetic;
    /// Its number in a plan, if it is a site. A branch has one for each way.
    int ordinal = none;
    unsigned ways = 0;
    /// For a branch, whether one of its ways leaves the region or never returns.
    bool mayLeave = false;
    unsigned block = 0;
    /// Indices of instructions, or `none` for constants. A call has its arguments, then its callee.
    /// A phi also has the branches that select its value.
    std::vector<int> operands;
    unsigned file = 0;
    unsigned line = 0;
    /// What it loads, stores or calls, as the user wrote it.
    std::string name;
  };

  struct Block {
    /// About how many machine instructions it runs.
    unsigned size = 0;
    /// The branches that decide whether it runs, each with the way that leads to it.
    std::vector<std::pair<unsigned, unsigned>> controls;
  };

  /// The function's key, or for a step its region's name.
  std::string key;
  std::vector<std::string> files;
  std::vector<Instruction> instructions;
  std::vector<Block> blocks;
};

/// Returns the graph's id, which follows from its contents.
std::uint64_t writeSiteGraph(const SiteGraph &graph, const std::filesystem::path &folder);
SiteGraph readSiteGraph(std::uint64_t id, const std::filesystem::path &folder);
/// Keeps the id, by which samples know the graph.
void replaceSiteGraph(std::uint64_t id, const SiteGraph &graph,
                      const std::filesystem::path &folder);
std::filesystem::path fileOfSiteGraph(std::uint64_t id, const std::filesystem::path &folder);

/// Why the plugin could build no step for a region. Completes "The region ...".
void writeRefusal(const std::string &region, const std::string &reason,
                  const std::filesystem::path &folder);
std::map<std::string, std::string> readRefusals(const std::filesystem::path &folder);

} // namespace parloom
