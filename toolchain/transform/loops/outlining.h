// Moves a copy of a loop into a function of its own.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"

namespace parloom {

/// Takes the blocks from the copy's entry up to its exit block, and returns the call that is left
/// in their place. The function gets its own LoopCopy::locals.
llvm::CallInst *outlineLoop(LoopCopy &copy, llvm::StringRef suffix);

} // namespace parloom
