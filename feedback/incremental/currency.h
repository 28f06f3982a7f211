// Tells from a plan alone whether it was made for the present code.
#pragma once

#include "feedback/formats/nest_survey.h"
#include "feedback/formats/plan.h"
#include "feedback/incremental/program.h"

namespace parloom {

/// Of both kinds.
std::map<std::string, Members> regionsOf(const Plan &plan);

/// For each planned region that the program has: its own code, and all that it may call.
Fingerprints fingerprintsOf(const Plan &plan, const Program &program);

/// A sentence for each region that is not as it was.
std::vector<std::string> findOutdated(const Plan &plan, const Fingerprints &planned,
                                      const Program &program);

/// The same for a plan for MPI, from the surveys of a build with it.
std::vector<std::string> findOutdatedNests(const MpiPlan &plan, const Fingerprints &planned,
                                           const std::vector<NestSurvey> &surveys);

} // namespace parloom
