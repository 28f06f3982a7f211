// Tells versions of code apart.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>

namespace parloom {

/// A hash of the function's instructions, in which globals and callees stand by name. Debug
/// information and the function's place in its file play no part.
std::uint64_t fingerprintOf(const llvm::Function &function);

struct Fingerprint {
  std::uint64_t hash = 0;
  /// Those that stand by name. The file's own constants stand by their contents.
  llvm::SetVector<const llvm::GlobalVariable *> variables;
};

/// The same for a part of a function. Of the rest it sees only how the part's inputs are computed,
/// and which of its results are used.
Fingerprint fingerprintOf(llvm::ArrayRef<const llvm::Instruction *> part);

std::uint64_t fingerprintOfInitializer(const llvm::GlobalVariable &variable);

} // namespace parloom
