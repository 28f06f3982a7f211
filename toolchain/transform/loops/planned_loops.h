// Applies the loops of a plan to one module, or says what can be done with them.
#pragma once

#include "feedback/formats/plan.h"
#include "toolchain/transform/loops/summary_marks.h"

namespace parloom {

class LoopTransforms {
public:
  /// Before loops are unrolled and vectorized, and after speculation has made its copies.
  void transform(llvm::Module &module, const RegionNames &names, const ModuleRegions &regions,
                 const Plan &plan, llvm::FunctionAnalysisManager &analyses);

  /// After the optimizer, and after all tracked copies are made.
  void finish(llvm::Module &module);

private:
  SummaryMarks marks;
};

/// Writes a LoopProof for each loop of `candidates` into the folder. Changes nothing.
void writeProofs(const RegionNames &names, const ModuleRegions &regions, const Plan &candidates,
                 const std::filesystem::path &folder, llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
