// The optimizer turns `while ((record = read()))` into a first read, and a loop that ends with the
// next. A block that `read` allocates would then pass from each iteration to the next, and no
// helper can predict its address. So such a loop's checkpoint goes before that call, as in the
// source.
#pragma once

#include <llvm/IR/BasicBlock.h>

namespace parloom {

/// The header, or a new block whose phis carry all of the loop's values that are live there.
llvm::BasicBlock *startOfIteration(llvm::BasicBlock &header);

} // namespace parloom
