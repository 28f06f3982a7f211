// Decides which probes the next round of the feedback loop goes without.
#pragma once

#include "feedback/formats/profile.h"
#include "feedback/planning/planner.h"

#include <set>
#include <string>

namespace parloom {

/// What one round's profile adds to fb_file: every region that is entered often and is too short
/// per entry to pay, and the keys of the functions that never ran. Nothing if the probes are cheap
/// as they are, since another round would measure the same.
std::set<std::string> fineGrained(const ProgramFacts &facts, const TimeProfile &profile,
                                  const Machine &machine);

/// The fraction of the run's time that its probes took.
double probeOverhead(const TimeProfile &profile);

} // namespace parloom
