// Makes a function's plain code call the runtime at the checkpoints of its regions.
#pragma once

#include "toolchain/transform/step.h"

namespace parloom {

struct HookedRegion {
  Shape shape;
  Step step;
  /// An abi::Region.
  llvm::Constant *descriptor = nullptr;
};

llvm::Constant *describeRegion(llvm::StringRef name, const PlannedRegion &planned,
                               llvm::Function &step, llvm::Function &skip, std::size_t checkpoints);

/// The runtime may move the program on to a later checkpoint or an exit.
/// `regions` are all of one function's.
void addSpeculationHooks(llvm::ArrayRef<HookedRegion> regions);

/// The runtime only forks tracers, and the program always goes on where it was.
void addSamplingHooks(llvm::ArrayRef<HookedRegion> regions);

/// For a tracked copy of a function with regions, which run serially there.
void removeSpeculationHooks(llvm::Function &function);

} // namespace parloom
