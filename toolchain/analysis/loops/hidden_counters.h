// Rewrites counters into the form in which ScalarEvolution knows them.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"

namespace parloom {

/// Where one branch needs `i + 1`, the optimizer computes it on each branch and merges the two.
void joinSplitIncrements(LoopCopy &copy);

/// For such as `*out++` in an inner loop, which advances `out` by a known amount in all.
void exposeNestedCounters(LoopCopy &copy);

/// For such as `i < n; i += step`, adds the premise that the step leads towards the bound.
void assumeStepsAdvance(LoopCopy &copy);

} // namespace parloom
