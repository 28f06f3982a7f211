// Numbers the instructions that a plan can name: loads, stores, calls and branches.
#pragma once

#include "feedback/formats/plan.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Function.h>

namespace parloom {

/// Marks a step's load of a value that stays the same while the region runs. It is no site.
inline constexpr const char *invariantMark = "parloom.invariant";

bool isSite(const llvm::Instruction &instruction);
/// A terminator that chooses among successors. It takes one ordinal for each.
bool isBranch(const llvm::Instruction &instruction);

/// Splitting blocks or edges leaves the ordinals as they are.
using SiteOrdinals = llvm::MapVector<llvm::Instruction *, unsigned>;
SiteOrdinals numberSites(llvm::Function &function);

} // namespace parloom
