// Finds the instructions that a plan's list of tail sites stands for.
#pragma once

#include "feedback/formats/plan.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>

namespace parloom {

using TailInstructions = llvm::SetVector<llvm::Instruction *>;

/// Whether the instruction must stay in its function's own stack frame.
bool isPinned(const llvm::Instruction &instruction);

/// The listed sites, and the arithmetic that leads from one of them to another.
TailInstructions findTail(llvm::Function &function, const SiteSet &listed);

} // namespace parloom
