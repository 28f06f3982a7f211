// Describes a function that is about to be traced, for the planner.
#pragma once

#include "feedback/formats/site_graph.h"
#include "toolchain/analysis/accesses.h"
#include "toolchain/regions/regions.h"
#include "toolchain/transform/step.h"

namespace parloom {

struct DescribedFunction {
  SiteGraph graph;
  /// The place of each argument, instruction and block in the graph.
  llvm::DenseMap<const llvm::Value *, unsigned> indices;
};

/// `step` is null unless the function is one.
DescribedFunction describeFunction(llvm::Function &function, const Step *step,
                                   llvm::ArrayRef<Access> accesses, const RegionNames &names);

} // namespace parloom
