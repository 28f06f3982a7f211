// The two builds for `parloom predict`. Both work on the optimized code, and number its blocks
// alike.
#pragma once

#include "feedback/formats/segments.h"
#include "toolchain/regions/regions.h"

#include <llvm/IR/PassManager.h>

namespace parloom {

/// What the counting build has to record in one function.
struct Recording {
  std::vector<std::pair<llvm::BasicBlock *, SegmentId>> blocks;
  std::vector<std::pair<const llvm::Loop *, SegmentId>> entries;
  std::vector<std::pair<llvm::Instruction *, SegmentId>> copies;
  std::vector<std::pair<llvm::Value *, SegmentId>> values;
};

FunctionSegments describeSegments(llvm::Function &function, const RegionNames &names,
                                  llvm::FunctionAnalysisManager &analyses, Recording &recording);

/// Adds counters, and writes the segments' descriptions into `folder`.
void countSegments(llvm::Module &module, const RegionNames &names,
                   const std::filesystem::path &folder, llvm::FunctionAnalysisManager &analyses);
/// Leaves the code as it is, and lists the addresses of each segment's instructions.
void labelSegments(llvm::Module &module, const RegionNames &names,
                   llvm::FunctionAnalysisManager &analyses);

} // namespace parloom
