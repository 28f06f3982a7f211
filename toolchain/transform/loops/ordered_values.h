// Takes such as floating-point sums out of a proved loop. Each iteration logs what it would have
// added, and one thread then adds it all in order.
#pragma once

#include "toolchain/transform/loops/results.h"

namespace parloom {

struct OrderedPart {
  /// As in abi::Loop. Null and 0 if nothing is ordered.
  llvm::Function *replay = nullptr;
  std::uint64_t logBytes = 0;
};

/// `iteration` counts from the start of the whole loop. Erases the ordered instructions.
OrderedPart takeOutOrdered(LoopCopy &copy, const Web &ordered, const Results &results,
                           llvm::Value *iteration, llvm::Value *log);

} // namespace parloom
