// Where the optimizer cannot keep a place out of memory, it still carries the place's value from
// one iteration to the next in a register. That is no dependence beyond the one through memory.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"

namespace parloom {

/// Replaces a register that only ever gets one value of the guard block by that value. Returns
/// whether there was one.
bool dropCachedConstant(LoopCopy &copy);

/// `stored` is what the loop has last stored in a place that it never loads, or else `initial`.
/// If another register carries the same, that takes over.
void mergeWithCache(LoopCopy &copy, llvm::Value *stored, const llvm::Value *initial);

/// The optimizer may have cached one place twice.
void mergeTwinCaches(LoopCopy &copy);

/// Adds the premise that the two have the same bits.
void assumeEqual(LoopCopy &copy, llvm::Value *first, llvm::Value *second);

} // namespace parloom
