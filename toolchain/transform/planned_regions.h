// Finds the regions that a plan names in one module, and builds their steps.
#pragma once

#include "toolchain/transform/hooks.h"

namespace parloom {

/// One function's planned regions.
struct Host {
  llvm::Function *function;
  std::vector<std::string> names;
  std::vector<HookedRegion> regions;
};

struct PlannedRegions {
  std::vector<Host> hosts;
  /// Why a region cannot run in helpers, by its name. Completes "The region ...".
  std::map<std::string, std::string> refusals;
};

/// `regions` were found before any change. A stale name is ignored.
PlannedRegions buildSteps(const ModuleRegions &regions, const Plan &plan);

} // namespace parloom
