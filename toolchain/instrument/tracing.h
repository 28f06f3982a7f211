// Builds the code that dependence tracers run, for the candidate regions of a probed build.
#pragma once

#include "feedback/formats/plan.h"
#include "toolchain/regions/regions.h"

#include <llvm/IR/PassManager.h>

namespace parloom {

/// Call before the probes go in. Writes each traced function's graph to `graphs`.
void addTracers(llvm::Module &module, const RegionNames &names, const ModuleRegions &regions,
                const Plan &candidates, const std::filesystem::path &graphs,
                llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
