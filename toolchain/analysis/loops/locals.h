// Finds the variables in memory that begin and end within one iteration.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"
#include "toolchain/analysis/loops/wording.h"

namespace parloom {

/// Fills in LoopCopy::locals. Throws Unsafe for stack memory that outlives its iteration.
void findLocals(LoopCopy &copy, const Wording &wording);

} // namespace parloom
