// Turns a proved loop into a kernel that threads run in pieces, behind its guard.
#pragma once

#include "toolchain/analysis/loops/proved_loop.h"
#include "toolchain/ir/dispatch.h"

namespace parloom {

/// Returns the fields of abi::Loop from `kernel` up to `callees`. Throws Unsafe if the loop cannot
/// be moved out of its function.
llvm::SmallVector<llvm::Constant *> buildKernel(LoopCopy &copy, const ProvedLoop &proved,
                                                const Dispatch &dispatch);

} // namespace parloom
