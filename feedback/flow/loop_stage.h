// The first half of the decision: builds all variants of the proved loops, and tries them.
#pragma once

#include "feedback/flow/loop_selection.h"
#include "feedback/flow/profiling.h"
#include "feedback/flow/verifier.h"

namespace parloom {

class LoopStage {
public:
  LoopStage(const Profiling &profiling, const LoopProofs &proofs, const ProjectSettings &settings,
            unsigned cores, bool timed);

  /// Makes at most `runs` training runs, and none if no loop is worth one.
  void tryVariants(Verifier &verifier, unsigned runs);
  /// Chooses again, as if every Polly variant were wrong.
  void giveUpPolly();

  [[nodiscard]] const LoopSelection &selection() const { return selected; }
  /// The loops that get threads because of the user's answers.
  [[nodiscard]] LoopChoice vouchedFor() const;
  /// What the loops could save at best on threads.
  [[nodiscard]] Gains predictedGains() const;
  /// The same for the vouched loops of `choice`, and what the others did save.
  [[nodiscard]] Gains gainsOf(const LoopChoice &choice) const;
  /// Replaces the plan's loops and summaries.
  [[nodiscard]] Plan withLoops(Plan plan, const LoopChoice &choice) const;

private:
  const Profiling &profiling;
  const LoopProofs &proofs;
  const Answers &answers;
  const unsigned cores;
  const bool timed;
  PlannedLoops loops;
  LoopSelection selected;
};

} // namespace parloom
