// Finds integers that are only added to, such as statistics. A stretch need not know their values.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/IR/Instructions.h>

namespace parloom {

/// The stores that put the loaded value back, plus amounts that do not depend on it. Empty if the
/// value has any other use, or if the place may be overwritten in between.
llvm::SmallVector<llvm::StoreInst *, 2> counterStoresOf(llvm::LoadInst &load,
                                                        llvm::AAResults &aliases);

} // namespace parloom
