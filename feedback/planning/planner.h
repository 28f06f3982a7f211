// Chooses the regions to trace, and then the regions to run in parallel.
#pragma once

#include "feedback/formats/profile.h"
#include "feedback/formats/project_settings.h"
#include "feedback/planning/verdict.h"

namespace parloom {

/// The machine for which regions are judged.
struct Machine {
  /// At least 2.
  unsigned cores = 2;
  /// The whole cost of one stretch: starting a helper, and checking and applying its record.
  double stretchSeconds = 0;
};

/// The two profit tests, on a region's mean time per entry.
inline bool loopPays(double seconds, const Machine &machine) {
  const double cores = machine.cores;
  return seconds > cores * cores * machine.stretchSeconds / (cores - 1);
}

inline bool siblingPays(double seconds, const Machine &machine) {
  const double cores = machine.cores;
  return seconds > cores * machine.stretchSeconds / (cores - 1);
}

/// The regions worth a dependence profile and the loops worth a proof, as a plan for the probe
/// stage.
Plan chooseCandidates(const ProgramFacts &facts, const TimeProfile &profile, const Machine &machine,
                      const AllowedBackends &allowed = {});

/// The plan without these regions, and without the clones that only they need.
Plan withoutRegions(const Plan &plan, const std::set<std::string> &dropped,
                    const ProgramFacts &facts, const TimeProfile &profile);

} // namespace parloom
