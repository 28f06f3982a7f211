// Gives inner loops a second version without checks, taken when their ranges are already tracked.
#pragma once

#include "toolchain/analysis/accesses.h"

namespace parloom {

/// `accesses` are the function's. Adds those that the new loops must still check.
void addRangeGuards(llvm::Function &function, std::vector<Access> &accesses,
                    llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
