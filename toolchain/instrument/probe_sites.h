// Decides which calls are worth a probe, and where a function needs the timing runtime otherwise.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/InstrTypes.h>

namespace parloom {

class ProbeSites {
public:
  /// Reads the module, which must have no probes yet.
  explicit ProbeSites(const llvm::Module &module);

  /// False for calls that cannot hold a parallel region, and those that no probe can surround.
  [[nodiscard]] bool isWorthTiming(const llvm::CallBase &call) const;

  /// Whether a call inside may leave the loop by exit, longjmp or an exception.
  [[nodiscard]] bool mayBeAbandoned(const llvm::Loop &loop) const;

  /// Whether the call ends the program without running its destructors.
  [[nodiscard]] static bool skipsDestructors(const llvm::CallBase &call);

  /// Whether the function goes on from here after an exception.
  [[nodiscard]] static bool catches(const llvm::BasicBlock &block);

  /// The blocks that run when nothing throws.
  [[nodiscard]] static llvm::SmallPtrSet<const llvm::BasicBlock *, 32>
  normalBlocks(const llvm::Function &function);

private:
  /// A function of libc or libstdc++ that calls nothing back.
  [[nodiscard]] bool isLibraryLeaf(const llvm::Function &function) const;
  /// Whether the function has no loops, no recursion and only such callees.
  bool findIfTrivial(const llvm::Function &function);

  llvm::TargetLibraryInfoImpl library;
  llvm::DenseMap<const llvm::Function *, bool> trivial;
};

} // namespace parloom
