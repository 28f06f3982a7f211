// Finds the loads and stores that an inner loop has only because its arrays might overlap.
//
//     best[k] = above[k] + 1;                 // overwritten below, but `left` might be `best`
//     best[k] = max(best[k], left[k] + best[k - 1]);   // best[k - 1] was stored a trip ago
//
// A helper that drops them wins back what tracking costs. Only integers count, so that nothing can
// change a rounding or a floating-point flag.
#pragma once

#include "toolchain/analysis/loop_ranges.h"

namespace parloom {

struct SpareAccesses {
  struct Forward {
    llvm::LoadInst *load;
    /// Its value of the trip before.
    llvm::StoreInst *store;
    const llvm::SCEV *firstAddress;
  };

  std::vector<llvm::StoreInst *> overwritten;
  std::vector<Forward> forwards;
  /// They are spare if the two ranges of each pair share no byte.
  std::vector<std::pair<LoopRange, LoopRange>> pairs;

  [[nodiscard]] std::size_t count() const { return overwritten.size() + forwards.size(); }
};

/// For a loop that suits `findLoopRanges`.
SpareAccesses findSpareAccesses(const llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                                const llvm::DominatorTree &dominators);

} // namespace parloom
