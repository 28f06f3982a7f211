// What a function may read and write, for loops in other files that call it.
#pragma once

#include "toolchain/analysis/loops/callees.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace parloom {

struct FunctionSummary {
  /// As FunctionFacts::effects.
  std::string effects;
  /// The variables that it reads besides.
  llvm::SetVector<llvm::GlobalVariable *> globals;
  Assumptions assumptions;
};

FunctionSummary summarize(llvm::Function &function, const Wording &wording,
                          llvm::FunctionAnalysisManager &analyses);

/// A copy of a function that lasts as long as this object.
class ScratchFunction {
public:
  ScratchFunction(llvm::Function &original, llvm::FunctionAnalysisManager &analyses);
  ScratchFunction(const ScratchFunction &) = delete;
  ScratchFunction &operator=(const ScratchFunction &) = delete;
  ~ScratchFunction();

  llvm::ValueToValueMapTy copies;
  llvm::Function &function;

private:
  llvm::FunctionAnalysisManager &analyses;
};

} // namespace parloom
