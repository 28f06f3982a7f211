// Computes anew what one iteration hands to the next only to spare it the work.
//
// The optimizer loads `start[i + 1]` once, and carries it over to be the next `start[i]`.
// Programs do the same, as in `previous = i`.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"

namespace parloom {

void recomputeLaggingValues(LoopCopy &copy);

} // namespace parloom
