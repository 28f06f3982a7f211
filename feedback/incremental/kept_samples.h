// The dependence samples that outlast an edit, and the graphs that they refer to.
#pragma once

#include "feedback/incremental/line_moves.h"
#include "feedback/project/workspace.h"

namespace parloom {

/// Deletes the samples of all but the plan's regions, and all else that tracing left. Takes those
/// that have none out of the plan.
void keepSamplesOf(Plan &plan, const Workspace &workspace);

/// Deletes what the plugin wrote for the candidates, but for the graphs that samples refer to.
void removeUnsampledGraphs(const Workspace &workspace);

void followLinesInGraphs(const LineMoves &moves, const Workspace &workspace);

} // namespace parloom
