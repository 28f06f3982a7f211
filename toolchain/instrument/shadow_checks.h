// The tests with which tracked code finds its first access to a byte. See abi::Shadow.
#pragma once

#include "toolchain/analysis/accesses.h"

#include <llvm/IR/IRBuilder.h>

namespace parloom {

/// Up to this many bytes are tested inline.
inline constexpr std::uint64_t widestInlineCheck = 64;

/// Whether any of the access's bytes is new to it. The access has a fixed size and no mask.
llvm::Value *isFirstAccess(llvm::IRBuilderBase &builder, const Access &access);

/// Makes a conditional access of each lane.
std::vector<Access> splitLanes(const Access &masked);

/// Stops before each of the instructions.
void stopAtUnknown(llvm::ArrayRef<llvm::Instruction *> instructions);

/// Tracks all of the function's accesses, but not its calls.
void addShadowChecks(llvm::Function &function, bool isClone,
                     llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
