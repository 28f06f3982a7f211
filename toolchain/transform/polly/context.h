// Gives an extracted nest back what it knew in its host.
#pragma once

#include <llvm/IR/Instructions.h>

namespace parloom {

struct NestInContext {
  llvm::Function *function;
  /// Values of the host with which `function` does what the call did.
  llvm::SmallVector<llvm::Value *> arguments;
};

/// Copies the callee into a new local function. The copy itself derives the arguments that have a
/// common origin, such as n, n - 1 and a + n, and assumes the conditions that guard the call.
NestInContext copyInContext(llvm::CallInst &call);

} // namespace parloom
