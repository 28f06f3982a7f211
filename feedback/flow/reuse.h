// Finds out how much of the last `parloom build` still holds.
#pragma once

#include "feedback/flow/profiling.h"
#include "feedback/incremental/baseline.h"
#include "feedback/incremental/line_moves.h"
#include "feedback/report/report.h"

namespace parloom {

/// The first step that must be redone.
enum class Redo : std::uint8_t { Everything, Profiles, Decision, Nothing };

struct Reuse {
  Redo redo = Redo::Everything;
  /// Sentences that say what is redone, and why.
  std::vector<std::string> reasons;

  // Unless everything is redone. All are up to date with the sources.
  Baseline baseline;
  Report report;
  /// The earlier candidates whose code, and all that it ran, is as it was.
  Plan unaffected;
  /// Whether their trials count too.
  bool keepsTrials = false;
  /// Whether any code differs from the last build's.
  bool wasEdited = false;
  /// What the graphs have yet to follow.
  LineMoves moves;
};

struct Occasion {
  const Workspace &workspace;
  const Request &request;
  const Machine &machine;
  bool timed;
  /// The digest of parloom.toml.
  std::uint64_t settings;
  const Tuning &tuning;
};

/// Unless everything must be redone, this builds the edited program with the earlier plan.
/// Throws Error only if that build fails.
Reuse findReuse(const Occasion &occasion, Builder &builder, Trainer &trainer);

} // namespace parloom
