// Cuts a step or a function down to what a helper needs in order to predict a later state.
#pragma once

#include "feedback/formats/plan.h"

#include <llvm/IR/Function.h>

namespace parloom {

/// A copy with only the listed sites. A branch that has one way listed always takes it, and one
/// that has none takes the shortest. Nothing that the copy computes is trusted.
llvm::Function *sliceHead(llvm::Function &function, const SiteSet &kept);

} // namespace parloom
