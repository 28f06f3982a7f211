// Tells the driver which functions and regions a compilation holds.
#pragma once

#include "toolchain/regions/regions.h"

#include <llvm/IR/PassManager.h>

#include <filesystem>

namespace parloom {

/// Writes the module's ProgramFacts to a file of its own in `folder`. Changes nothing in the
/// module. A failure is reported as a compiler error.
void writeRegionTable(llvm::Module &module, const RegionNames &names,
                      const std::filesystem::path &folder, llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
