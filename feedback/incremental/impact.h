// Decides which profiles an edit has outdated.
#pragma once

#include "feedback/formats/plan.h"
#include "feedback/incremental/heat.h"
#include "feedback/incremental/line_moves.h"

namespace parloom {

/// What the last build's result rests on.
struct Findings {
  Heat heat;
  /// By the name of each candidate and each reported region, its members in program order.
  std::map<std::string, std::vector<std::string>> hotRegions;
  /// The keys of the functions that the plan names sites of.
  std::set<std::string> sliced;
  /// Every line that the report mentions.
  std::set<SourceLine> mentioned;
};

struct Impact {
  /// The functions whose source changed, as the user knows them.
  std::vector<std::string> edited;
  /// By key, the procedures that the recompilation test names, and why.
  std::map<std::string, std::string> named;
  /// The hot regions whose profiles no longer hold, and why.
  std::map<std::string, std::string> outdated;
  /// Why the time may now be spent elsewhere, or empty.
  std::string shift;
  /// Whether a changed procedure ran in training.
  bool touchesTraining = false;
  /// The procedures that training may now reach for the first time.
  std::set<std::string> mayNowRun;

  [[nodiscard]] bool needsProfiling() const { return !outdated.empty() || !shift.empty(); }
};

Impact assessImpact(const Program &before, const Program &after, const Findings &findings);

} // namespace parloom
