// Lets Polly compile one loop nest, and nothing else of the program.
#pragma once

#include <llvm/IR/PassManager.h>

namespace parloom {

enum class PollyMode : std::uint8_t { Serial, Parallel };

/// `nest` is a local function that holds a copy of the nest, with its live-in values as arguments,
/// and pointer arguments for its live-out values. Returns whether Polly generated code for it, and
/// in parallel mode, whether that code uses threads. It then computes the same bits as before, and
/// any functions that Polly added for it are local. Otherwise the caller erases `nest`, and nothing
/// else is left in the module.
bool compileWithPolly(llvm::Function &nest, PollyMode mode,
                      llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
