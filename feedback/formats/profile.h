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
  /// What it does through its arguments, for threaded loops in other files. Only the plugin reads
  /// this text.
  std::string effects;
  /// Otherwise that text only says why no threaded loop may call it.
  bool suitsThreads = false;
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

/// What one compilation knows. Other files may define the functions that its last two parts name.
struct UnitFacts {
  ProgramFacts defined;
  /// Symbols of undefined functions whose address it takes.
  std::set<std::string> addressesTaken;
  /// From the second name of a function to its symbol.
  std::map<std::string, std::string> aliases;
};

struct RegionTime {
  std::uint64_t entries = 0;
  /// For a loop, how often its header ran, over all entries.
  std::uint64_t iterations = 0;
  /// Inclusive. A recursive entry is not counted twice. Estimated if entries are many and tiny.
  double seconds = 0;
  /// The same time, split by the nearest probed region that was open; "" for none.
  std::map<std::string, double> secondsByParent;
};

/// All processes of all training commands, merged.
struct TimeProfile {
  /// The sum of the probed processes' wall times.
  double seconds = 0;
  /// The part of that which the probes took.
  double probeSeconds = 0;
  std::map<std::string, RegionTime> regions;
  /// Keys of the functions that ran. Only a build with an empty fb_file records them.
  std::set<std::string> executed;
  /// Whether regions were entered on threads other than the main one, which are not timed.
  bool hasOtherThreads = false;
};

/// The file is named after its contents, so compiling a source again adds nothing, and compiling
/// it with other macros replaces nothing. After an edit, the folder must be emptied.
void writeUnitFacts(const UnitFacts &unit, const std::filesystem::path &folder);

/// Both read a missing folder as an empty one, and throw FormatError for a malformed file.
ProgramFacts readProgramFacts(const std::filesystem::path &folder);
TimeProfile readTimeProfile(const std::filesystem::path &folder);

ProgramFacts mergeUnitFacts(const std::vector<std::filesystem::path> &files);

} // namespace parloom
