// Chooses the regions to trace, and then the regions to run in parallel.
#pragma once

#include "feedback/formats/profile.h"
#include "feedback/formats/project_settings.h"
#include "feedback/planning/profit.h"
#include "feedback/planning/verdict.h"

namespace parloom {

/// The regions worth a dependence profile and the loops worth a proof, as a plan for the probe
/// stage.
Plan chooseCandidates(const ProgramFacts &facts, const TimeProfile &profile, const Machine &machine,
                      const AllowedBackends &allowed = {});

/// The plan without these regions, and without the clones that only they need.
Plan withoutRegions(const Plan &plan, const std::set<std::string> &dropped,
                    const ProgramFacts &facts, const TimeProfile &profile);

} // namespace parloom
