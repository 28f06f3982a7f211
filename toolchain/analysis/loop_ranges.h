// Bounds the bytes that an inner loop touches, so that one test can replace its many checks.
#pragma once

#include "toolchain/analysis/accesses.h"

#include <llvm/Analysis/ScalarEvolution.h>

namespace parloom {

struct LoopRange {
  const llvm::SCEV *begin;
  const llvm::SCEV *size;
  /// abi::RangeFlags.
  unsigned flags;
  /// One of its accesses. The others lie at constant distances from it.
  llvm::Instruction *sample;
};

struct LoopRanges {
  /// At least the number of trips after the first.
  const llvm::SCEV *repeats = nullptr;
  std::vector<LoopRange> ranges;
  /// The accesses that stay within the ranges.
  std::vector<const Access *> covered;
};

/// `accesses` are all of the loop's, dominators first. The loop is innermost, has a preheader and
/// one latch, and runs no tail.
LoopRanges findLoopRanges(const llvm::Loop &loop, llvm::ArrayRef<const Access *> accesses,
                          llvm::ScalarEvolution &evolution, const llvm::DominatorTree &dominators);

} // namespace parloom
