// Finds the variables in memory that begin and end within one iteration.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"

namespace parloom {

/// Fills in LoopCopy::locals.
void findLocals(LoopCopy &copy);

} // namespace parloom
