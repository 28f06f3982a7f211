// Finds what is worth asking: only where an answer would change the plan, and the plan would gain.
#pragma once

#include "feedback/planning/loop_candidates.h"
#include "feedback/planning/loop_choice.h"
#include "feedback/report/report.h"

namespace parloom {

/// All that is known about the proved loops once the plan stands.
struct LoopFindings {
  const ProgramFacts &facts;
  const TimeProfile &profile;
  const Machine &machine;
  const ProjectSettings &settings;
  const LoopProofs &proofs;
  const LoopResults &results;
  /// The loops in the plan.
  const LoopChoice &choice;
};

/// `report` has the verdicts on speculation, and `gains` what all planned regions save.
std::vector<Question> findQuestions(const LoopFindings &findings, const Report &report,
                                    const Gains &gains);

} // namespace parloom
