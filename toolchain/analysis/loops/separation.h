// Tells accesses apart by what they point into, whatever their subscripts.
#pragma once

#include "toolchain/analysis/loops/touches.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>

namespace parloom {

/// Alias analysis proper compares two pointers within one iteration, and so cannot be asked.
class Separation {
public:
  Separation(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

  /// Whether they lie in different variables or blocks.
  static bool byObject(const Touch &first, const Touch &second);

  /// Whether C's rules forbid the two to share memory. Old programs bend those, so this serves only
  /// where a guard would be costly or impossible.
  bool byType(const llvm::Instruction &first, const llvm::Instruction &second);

private:
  llvm::AAResults types;
};

/// The size of a global or stack variable, or 0.
std::uint64_t sizeOfVariable(const llvm::Value *object);

} // namespace parloom
