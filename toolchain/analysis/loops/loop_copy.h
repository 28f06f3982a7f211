// A copy of a loop inside its function, which analysis may reshape and threads then run.
//
//   guard -> entry -> header ... latch -> exit -> the original loop's exit
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PassManager.h>

namespace parloom {

/// Memory at one address for the whole loop, which the copy keeps in a register instead.
struct FixedPlace {
  /// In the guard block.
  llvm::LoadInst *load;
  bool isWritten;
  /// Whether the original loop would load it too, or it is known to be there.
  bool isReadable;
};

struct LoopCopy {
  /// Runs before the run-time check, so it may have no effect and must not trap.
  llvm::BasicBlock *guard;
  llvm::BasicBlock *entry;
  llvm::BasicBlock *header;
  llvm::BasicBlock *exit;
  llvm::FunctionAnalysisManager &analyses;
  std::vector<FixedPlace> fixedPlaces = {};
  /// Variables that are declared inside the loop.
  llvm::SetVector<llvm::AllocaInst *> locals = {};
  /// Booleans in the guard block on which the reshaping rests.
  std::vector<llvm::Value *> premises = {};

  [[nodiscard]] llvm::Function &function() const { return *header->getParent(); }
  /// Call after a change. It ends the life of what the three below have returned.
  void changed() const { analyses.invalidate(function(), llvm::PreservedAnalyses::none()); }
  [[nodiscard]] llvm::Loop &loop() const;
  [[nodiscard]] llvm::DominatorTree &dominators() const;
  [[nodiscard]] llvm::ScalarEvolution &evolution() const;

  /// Whether the value is the same throughout the loop.
  [[nodiscard]] bool isOutside(const llvm::Value *value) const {
    return loop().isLoopInvariant(value);
  }
  /// Whether all that the pointer may point to is the iteration's own.
  [[nodiscard]] bool isLocal(const llvm::Value *pointer) const;
  /// In an order that puts definitions before their uses.
  [[nodiscard]] llvm::SmallVector<llvm::Instruction *> instructions() const;
};

/// The loop with this header, with a preheader, one latch, and phis in exits of its own for all
/// values that leave it. Null if there is no such loop, or it cannot take that form.
llvm::Loop *tidyLoop(llvm::BasicBlock &header, llvm::FunctionAnalysisManager &analyses);

/// Copies a tidy loop whose latch leaves it. Nothing enters the guard block yet.
LoopCopy copyLoop(const llvm::Loop &loop, llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
