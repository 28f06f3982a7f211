// Which nests Polly may see at all.
#pragma once

#include <llvm/IR/PassManager.h>

namespace parloom {

/// Whether the instruction only informs the optimizer or the debugger.
bool isMereHint(const llvm::Instruction &instruction);

/// Whether the nest is of moderate size, and each of its instructions gives the same bits in any
/// order, on any thread, and in scalar or vector form. Dependences are left to Polly.
bool mayGoToPolly(llvm::Function &nest, llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
