// Tells from a plan alone whether it was made for the present code.
#pragma once

#include "feedback/formats/plan.h"
#include "feedback/incremental/program.h"

namespace parloom {

/// For each planned region that the program has: its own code, and all that it may call.
Fingerprints fingerprintsOf(const Plan &plan, const Program &program);

/// A sentence for each region that is not as it was.
std::vector<std::string> findOutdated(const Plan &plan, const Fingerprints &planned,
                                      const Program &program);

} // namespace parloom
