// Brings the parallel program up to date with its sources, compiling as little as is safe.
#pragma once

#include "feedback/incremental/built_tree.h"
#include "feedback/project/builder.h"

namespace parloom {

/// Leaves what a build from scratch with the baseline's plan would.
BuiltTree refreshTree(const BuiltTree &earlier, const Workspace &workspace, const Request &request,
                      Builder &builder);

/// Deletes the products whose records are lost, which no later build would know to make again.
void removeUnrecorded(const BuiltTree &earlier, const Workspace &workspace);

} // namespace parloom
