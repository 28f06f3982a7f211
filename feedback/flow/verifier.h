// Builds the parallel program, and holds every run of it against the serial one.
#pragma once

#include "feedback/flow/selection.h"
#include "feedback/formats/plan.h"
#include "feedback/training/reference.h"

namespace parloom {

class Verifier {
public:
  Verifier(const Workspace &workspace, Builder &builder, Trainer &trainer, Reference &reference)
      : workspace(workspace), builder(builder), trainer(trainer), reference(reference) {}

  /// Writes the workspace's draft plan and builds from it.
  void build(const Plan &plan);

  /// Trains with only these regions in parallel. Throws Error if the result is not the serial one.
  Measurement measure(const std::set<std::string> &parallel);

private:
  void askSerialProgram(const Outcome &outcome, const std::string &difference);

  const Workspace &workspace;
  Builder &builder;
  Trainer &trainer;
  Reference &reference;
  Plan built;
};

} // namespace parloom
