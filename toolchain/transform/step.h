// Copies a region into an abi::Step: a function that runs one iteration or one sibling.
//
// Whatever the host keeps in registers across a checkpoint, the step keeps in the frame. So the
// runtime and the dependence profile see memory only. In
//
//     for (i = 0; i < n; i++) sum += f(i);
//
// the step loads n, i and sum from their slots, and stores i and sum when it ends. A value that
// changes is loaded only where it is used, because every load is an input that must be predicted.
#pragma once

#include "feedback/formats/plan.h"
#include "toolchain/transform/frame.h"
#include "toolchain/transform/shape.h"

namespace parloom {

struct Step {
  llvm::Function *function = nullptr;
  FrameLayout frame;
  /// The host's instruction for each copy.
  llvm::DenseMap<const llvm::Instruction *, llvm::Instruction *> originals;
  /// The host's value for each load and store of a slot.
  llvm::DenseMap<const llvm::Instruction *, llvm::Value *> slotValues;
};

/// Leaves the host as it is. The step keeps the host's source locations, so strip them before it
/// is compiled.
Step buildStep(const Shape &shape);

} // namespace parloom
