// The feedback loop: probe, train, take out the probes that cost too much, and trace what is left.
#pragma once

#include "feedback/flow/kept_trials.h"
#include "feedback/planning/planner.h"
#include "feedback/report/report.h"
#include "feedback/training/trainer.h"

namespace parloom {

struct Profiling {
  ProgramFacts facts;
  TimeProfile profile;
  /// The regions that have samples, and the loops that have proofs.
  Plan candidates;
  std::vector<RoundReport> rounds;
  KeptTrials kept;
};

/// Leaves the candidates' graphs and dependence samples in the workspace. The samples that are
/// there already stand for the `unaffected` regions. The `tuning` changes the code that a plan
/// refers to, so the probed program has it too.
Profiling profileProgram(const Workspace &workspace, Builder &builder, Trainer &trainer,
                         const Machine &machine, const AllowedBackends &allowed,
                         double trainingSeconds, Plan unaffected, const Tuning &tuning);

} // namespace parloom
