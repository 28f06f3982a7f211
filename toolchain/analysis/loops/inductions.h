// Values that follow from the number of the iteration alone.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

namespace parloom {

/// The value's formula, which is safe to evaluate ahead of the loop, or null.
const llvm::SCEVAddRecExpr *inductionOf(llvm::Value &value, const LoopCopy &copy);

/// Computes the number of iterations in the guard block, as 64 bits. Null if it is not known there.
llvm::Value *countTrips(LoopCopy &copy);

} // namespace parloom
