// Runs Polly's passes on one function.
#pragma once

#include "toolchain/transform/polly_nest.h"

#include <llvm/IR/Instructions.h>

#include <optional>

namespace parloom {

struct PollySettings {
  PollyMode mode;
  /// Whether matrix products get their special treatment, which takes seconds to compile and
  /// leaves no loop parallel.
  bool packsProducts;
};

struct GeneratedCode {
  /// Leads to Polly's code if true, and to the nest as it was if not.
  llvm::BranchInst *check;
  /// Megabytes in which a matrix product packs its factors.
  llvm::SmallVector<llvm::AllocaInst *> buffers;
};

/// Whether the user passed an option to Polly that could change what it proves, emits or prints.
bool hasForeignPollyOptions();

/// Gives nothing unless Polly compiled all loops of the function as one unit. `analyses` must have
/// Polly's own registered.
std::optional<GeneratedCode> generateWithPolly(llvm::Function &function, PollySettings settings,
                                               llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
