// Copies a part of a function, so that a test can choose a version with fewer checks.
#pragma once

#include "toolchain/analysis/accesses.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace parloom {

class Version {
public:
  /// The loop has a preheader, and only phis in its exits use its values.
  explicit Version(const llvm::Loop &loop);
  /// Everything from this block on. The function's entry is its only predecessor.
  explicit Version(llvm::BasicBlock &rest);

  /// A block that nothing enters yet.
  [[nodiscard]] llvm::BasicBlock *entry() const { return first; }
  [[nodiscard]] Access copyOf(const Access &access) const;
  /// A value from outside stands for itself.
  [[nodiscard]] llvm::Value *copyOf(llvm::Value *value) const;

private:
  void copy(llvm::ArrayRef<llvm::BasicBlock *> blocks, llvm::BasicBlock *before);

  llvm::ValueToValueMapTy copies;
  llvm::BasicBlock *first = nullptr;
};

} // namespace parloom
