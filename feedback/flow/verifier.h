// Builds the parallel program, and holds every run of it against the serial one.
#pragma once

#include "feedback/flow/selection.h"
#include "feedback/planning/loop_choice.h"
#include "feedback/system/error.h"
#include "feedback/training/reference.h"

namespace parloom {

/// A result was not the serial one. The serial program is left in place.
struct WrongResult : Error {
  using Error::Error;
};

std::set<std::string> speculativeRegionsOf(const Plan &plan);

class Verifier {
public:
  /// Every program that it builds has the `tuning`.
  Verifier(const Workspace &workspace, Builder &builder, Trainer &trainer, Reference &reference,
           Tuning tuning)
      : workspace(workspace), builder(builder), trainer(trainer), reference(reference),
        tuning(std::move(tuning)) {}

  /// Writes the workspace's draft plan and builds from it, unless that program is in place.
  void build(const Plan &plan);

  /// Trains with only these speculative regions in parallel. The loops run as `loops` says, or
  /// without that, as the plan says. Throws WrongResult.
  Measurement measure(const std::set<std::string> &parallel,
                      const std::optional<LoopChoice> &loops = std::nullopt);

  /// Whether the program in place has been measured with all that its plan holds.
  [[nodiscard]] bool hasRunAsPlanned() const { return ranAsPlanned; }

private:
  void askSerialProgram(const Outcome &outcome, const std::string &difference);

  const Workspace &workspace;
  Builder &builder;
  Trainer &trainer;
  Reference &reference;
  const Tuning tuning;
  std::optional<Plan> built;
  bool ranAsPlanned = false;
};

} // namespace parloom
