// Gives an inner loop that needs no checks one more version, without its spare accesses.
#pragma once

#include "toolchain/analysis/spare_accesses.h"

#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include <map>

namespace parloom {

struct LeanLoop {
  const llvm::Loop *loop;
  SpareAccesses spare;
  /// Of the trips after the first, which are too few for a size to overflow.
  llvm::Value *repeats;
  /// Each of the expressions in `spare`, computed in the preheader.
  std::map<const llvm::SCEV *, llvm::Value *> values = {};
};

/// Nothing if the loop has no spare accesses.
std::optional<LeanLoop> prepareLeanLoop(const llvm::Loop &loop, llvm::Value &repeats,
                                        llvm::SCEVExpander &expander,
                                        llvm::ScalarEvolution &evolution,
                                        const llvm::DominatorTree &dominators);

/// Returns a block that leads to the lean version where that is right and pays, or else
/// `otherwise`.
llvm::BasicBlock *addLeanLoop(const LeanLoop &lean, llvm::BasicBlock &otherwise);

} // namespace parloom
