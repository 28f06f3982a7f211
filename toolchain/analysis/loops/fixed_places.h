// Takes memory at fixed addresses out of a loop, as if nothing else in the loop could touch it.
//
// In `for (i = 0; i < v->size; i++) v->data[i]++` any store might change `v->size` or `v->data`, so
// the optimizer loads both again and again, and the loop has no trip count. Here they are loaded
// once. The guard then tests that the stores do miss them.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"

namespace parloom {

/// Moves such loads, and all that depends on nothing else, to the guard block.
void hoistFixedLoads(LoopCopy &copy);

/// The same, and also keeps places that the loop writes in registers, up to its exit.
void promoteFixedPlaces(LoopCopy &copy);

/// Puts a load into the guard block, and lists its place.
void addFixedLoad(LoopCopy &copy, llvm::LoadInst &load, bool isWritten, bool isCertain);

} // namespace parloom
