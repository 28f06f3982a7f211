// One version of the whole program, as the summaries of its compilations describe it.
#pragma once

#include "feedback/formats/profile.h"
#include "feedback/formats/unit_summary.h"

namespace parloom {

/// The key of a procedure that stands for every call through a pointer. It passes its arguments on
/// to each function whose address is taken.
inline const std::string anyPointerTarget = "*";

/// The loops and calls that make up one planned region.
using Members = std::vector<std::string>;

struct Program : UnitSummary {
  ProgramFacts facts;
  /// By call region, the keys of the procedures that it may enter. None for a library's function.
  std::map<std::string, std::vector<std::string>> targets;

  /// `options` stands for the compiler options that shape the unit's code.
  void add(UnitSummary unit, std::uint64_t options);
  /// Finds the targets, once all units and the facts are there.
  void link();

  /// These procedures, and all that they may call.
  [[nodiscard]] std::set<std::string> reachedFrom(std::vector<std::string> keys) const;
};

/// A function or a variable as the user knows it, from its key.
std::string nameInSource(const std::string &key);

} // namespace parloom
