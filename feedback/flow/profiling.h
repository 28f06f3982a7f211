// The feedback loop: probe, train, take out the probes that cost too much, and trace what is left.
#pragma once

#include "feedback/planning/planner.h"
#include "feedback/training/trainer.h"

namespace parloom {

struct Profiling {
  ProgramFacts facts;
  TimeProfile profile;
  /// The regions that the last round's program can trace.
  Plan candidates;
  unsigned rounds = 0;
};

/// Leaves the candidates' graphs and dependence samples in the workspace.
Profiling profileProgram(const Workspace &workspace, Builder &builder, Trainer &trainer,
                         const Machine &machine, double trainingSeconds);

} // namespace parloom
