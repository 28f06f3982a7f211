// Corrects the planner's verdicts by what the parallel program did.
#pragma once

#include "feedback/flow/selection.h"
#include "feedback/report/report.h"

namespace parloom {

void addStatistics(Report &report, const Statistics &statistics);

/// Adds the speed-ups, and gives each region that was not kept its reason.
void addSelection(Report &report, const Selection &selection);

} // namespace parloom
