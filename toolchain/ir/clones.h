// Makes the copies of functions that helpers run.
#pragma once

#include <llvm/IR/Function.h>

namespace parloom {

/// Whether a new branch could keep the code generator from fusing a multiply and an add.
bool roundsByBlock(const llvm::Function &function);

/// Why helpers cannot run a copy of the function, to be followed by its name. Otherwise empty.
llvm::StringRef obstacleIn(const llvm::Function &function);

/// Whether plain calls in this file reach this very body, whatever else is linked.
bool isBoundHere(const llvm::GlobalValue &callee);

/// A local copy that promises nothing about its arguments, its result or the memory that it uses.
llvm::Function *copyFunction(llvm::Function &function, llvm::StringRef suffix);

/// Drops the same promises from a call, whose callee is about to be replaced by such a copy.
void dropPromises(llvm::CallBase &call);

} // namespace parloom
