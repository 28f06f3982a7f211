// Gives loop nests and small functions a second version for when they work on private memory.
//
// Blocks that a stretch allocates, and a helper's stack, need no tracking. Much heavy work happens
// in just such memory, with addresses that no range describes: a hash table, a sort. But every
// access derives from a few base pointers, and one test of those can stand for all the checks.
#pragma once

#include "toolchain/analysis/accesses.h"

namespace parloom {

/// `accesses` are the function's. Adds those that the new versions must still check.
/// Only a plain clone is guarded as a whole: the others take a frame, or may run tails.
void addPrivateGuards(llvm::Function &function, std::vector<Access> &accesses, bool isClone);

} // namespace parloom
