// Applies a plan to one module.
#pragma once

#include "feedback/formats/plan.h"
#include "toolchain/regions/regions.h"

#include <llvm/IR/PassManager.h>
#include <llvm/IR/ValueHandle.h>

namespace parloom {

class Speculation {
public:
  /// Before loops are unrolled and vectorized: builds steps, heads and tails, and adds the hooks.
  void transform(const RegionNames &names, const ModuleRegions &regions, const Plan &plan);

  /// After the optimizer: clones and tracks what they call.
  void instrument(llvm::Module &module, llvm::FunctionAnalysisManager &analyses);

private:
  void addCopiesOf(llvm::Function &function, const std::string &key, const Plan &plan);

  // The optimizer may delete a function in between.
  std::vector<llvm::WeakVH> hosts;
  std::vector<llvm::WeakVH> roots;
  std::vector<llvm::WeakVH> listedClones;
  /// Each with its original, or null for a region's head.
  std::vector<std::pair<llvm::WeakVH, llvm::WeakVH>> heads;
  /// Each with its original.
  std::vector<std::pair<llvm::WeakVH, llvm::WeakVH>> tailedCopies;
};

} // namespace parloom
