// Lets Polly compile one loop nest, and nothing else of the program. See docs/polly.md.
#pragma once

#include <llvm/IR/PassManager.h>

namespace parloom {

enum class PollyMode : std::uint8_t { Serial, Parallel };

/// `nest` is a local function that holds a copy of the nest, with its live-in values as arguments,
/// and pointer arguments for its live-out values. It has one call, which stands where the nest did:
/// Polly learns from there how the arguments are related, and which conditions hold.
///
/// Returns whether Polly generated code for it, and in parallel mode, whether that code uses
/// threads. If so, new local functions compute the same bits, a call of them has taken the place of
/// that call, and `nest` is erased. Otherwise the module is as it was.
bool compileWithPolly(llvm::Function &nest, PollyMode mode,
                      llvm::FunctionAnalysisManager &analyses);

/// Foretells the result of compileWithPolly in a fraction of its time, and changes nothing.
bool canCompileWithPolly(llvm::Function &nest, PollyMode mode,
                         llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
