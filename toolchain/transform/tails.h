// Moves a step's tail into functions that the program can run again, in order, on its own memory.
//
// Each run of tail instructions that has one way in becomes an abi::Tail, called where the run
// was, so nothing changes its order. Values pass in and out through the frame, where the runtime
// checks them like any other memory. Thus any choice of sites is right, and a poor one is slow.
#pragma once

#include "toolchain/transform/step.h"

namespace parloom {

/// Returns the new functions.
std::vector<llvm::Function *> outlineTails(Step &step, const SiteSet &sites);

} // namespace parloom
