// Carries the functions' summaries over the call graph, across files.
#pragma once

#include "feedback/incremental/program.h"

namespace parloom {

/// What all of a library's hidden variables and files are called.
inline const std::string libraryState = "!";

struct Effects {
  Locations mod;
  Locations use;

  bool operator==(const Effects &) const = default;
};

/// Two parameters, or a parameter and a global, that may lead to one object.
using Alias = std::pair<std::string, std::string>;

struct Entry {
  std::set<Alias> aliases;
  /// By their index, the parameters that every caller gives one value.
  std::map<unsigned, std::string> constants;
};

class Propagation {
public:
  explicit Propagation(const Program &program);

  /// With those of all that it calls.
  [[nodiscard]] const Effects &effectsOf(const std::string &key) const { return effects.at(key); }
  /// In the caller's names.
  [[nodiscard]] Effects effectsOf(const CallSummary &call) const;
  [[nodiscard]] const Entry &entryOf(const std::string &key) const { return entries.at(key); }

private:
  void raise(Locations Effects::*kind);
  void lowerAliases();
  void lowerConstants();

  const Program &program;
  std::map<std::string, Effects> effects;
  std::map<std::string, Entry> entries;
  /// By callee, its callers' keys and calls.
  std::map<std::string, std::vector<std::pair<std::string, const CallSummary *>>> callers;
};

} // namespace parloom
