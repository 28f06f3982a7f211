// Finds the functions that a plan must list, for cloning or with their summaries.
#pragma once

#include "feedback/formats/plan.h"
#include "feedback/formats/profile.h"

namespace parloom {

/// Lists what the plan's regions may reach from another file or through a pointer. The plugin finds
/// the rest by itself. Drops the predictors and tails that the regions cannot reach.
void listClones(Plan &plan, const ProgramFacts &facts, const TimeProfile &profile);

/// Lists the summaries of the non-local functions that the plan's threaded loops may reach.
void listSummaries(Plan &plan, const ProgramFacts &facts, const TimeProfile &profile);

} // namespace parloom
