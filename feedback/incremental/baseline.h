// What a finished `parloom build` leaves for the next. It is written last, and holds a digest of
// all that it refers to, so a run that is killed leaves either the earlier state or none.
#pragma once

#include "feedback/formats/project_settings.h"
#include "feedback/incremental/built_tree.h"
#include "feedback/incremental/conditions.h"
#include "feedback/incremental/heat.h"

namespace parloom {

struct Baseline {
  Conditions conditions;
  BuiltTree tree;
  Heat heat;
  TimeProfile profile;
  /// Whether the tables, the proofs and the time profile are of exactly this code, lines and all.
  bool isExact = true;
  /// For which the candidates were chosen.
  AllowedBackends backends;

  /// Under which the plan was decided.
  bool timed = false;
  std::uint64_t settings = 0;

  /// How long the last full run took.
  double fullSeconds = 0;

  // `saveBaseline` sets these.
  /// Of the report, and of the baseline's two plans.
  std::uint64_t resultsDigest = 0;
  /// Of the tables, the graphs, the proofs and the samples.
  std::uint64_t profilesStamp = 0;
};

/// Nothing if it is missing or damaged.
std::optional<Baseline> readBaseline(const Workspace &workspace);
/// Whether the files that it vouches for are as they were.
bool isIntact(const Baseline &baseline, const Workspace &workspace);

/// Also deletes the summaries that it does not refer to.
void saveBaseline(Baseline baseline, const Workspace &workspace);

} // namespace parloom
