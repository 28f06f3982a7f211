// Moves a tail into functions that the program can run again, in order, on its own memory.
//
// Each run of tail instructions that has one way in becomes an abi::Tail, called where the run
// was, so nothing changes its order. Values pass in and out through the frame, where the runtime
// checks them like any other memory. Thus any choice of sites is right, and a poor one is slow.
#pragma once

#include "toolchain/transform/step.h"

namespace parloom {

/// Returns the new functions.
std::vector<llvm::Function *> outlineTails(Step &step, const SiteSet &sites);

/// The same for a copy of a function that a step calls. It gets a frame of its own, and keeps that
/// and its variables where a tail can reach them.
std::vector<llvm::Function *> outlineTails(llvm::Function &copy, const SiteSet &sites);

} // namespace parloom
