// Recognizes a running minimum or maximum, and the values that are kept with it.
#pragma once

#include "toolchain/analysis/loops/carried_values.h"

namespace parloom {

/// Rewrites min(x, best) as a choice where the loop also compares the two, as for an index.
void spellOutExtremes(LoopCopy &copy);

/// The phi, and the phis and selects that may pass its value on.
Web passersOf(llvm::PHINode &phi, const llvm::Loop &loop);

/// The extreme that `phi` is, followed by its followers. Empty if it is none.
std::vector<CarriedValue> findExtreme(llvm::PHINode &phi, const llvm::Loop &loop);

/// Whether the web's values go nowhere but into each other, `others`, and its last one out of the
/// loop.
bool isSealed(const Web &web, const llvm::Loop &loop, const Web &others = {});

} // namespace parloom
