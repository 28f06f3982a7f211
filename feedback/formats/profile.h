// What a probed build and its training run say about a program.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace parloom {

struct FunctionFacts {
  std::string symbol;
  /// The source file whose compilation defined it.
  std::string unit;
  bool local = false;
  bool addressTaken = false;
  bool callsIndirectly = false;
  /// Symbols that it calls directly.
  std::set<std::string> callees;
};

struct RegionFacts {
  bool isLoop = false;
  /// Key of the function that holds it.
  std::string function;
  /// The innermost loop around it in that function, or empty.
  std::string parentLoop;
  /// Its place in that function's program order.
  unsigned order = 0;
  std::string file;
  unsigned line = 0;
  unsigned lastLine = 0;
  bool callsIndirectly = false;
  /// Symbols that its own code calls directly.
  std::set<std::string> callees;
};

/// The tables that the plugin wrote for all compiled files, merged.
struct ProgramFacts {
  /// By function key.
  std::map<std::string, FunctionFacts> functions;
  /// By region name.
  std::map<std::string, RegionFacts> regions;
};

struct RegionTime {
  std::uint64_t entries = 0;
  /// For a loop, over all entries.
  std::uint64_t iterations = 0;
  /// Inclusive. A recursive entry is not counted twice.
  double seconds = 0;
  /// The same time, split by the nearest probed region that was open; "" for none.
  std::map<std::string, double> secondsByParent;
};

/// All processes of all training commands, merged.
struct TimeProfile {
  double seconds = 0;
  std::map<std::string, RegionTime> regions;
  /// Keys of the functions that ran.
  std::set<std::string> executed;
};

ProgramFacts readProgramFacts(const std::filesystem::path &folder);
TimeProfile readTimeProfile(const std::filesystem::path &folder);

} // namespace parloom
