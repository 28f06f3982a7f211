// Leaves the facts by which the next `parloom build` tells what an edit changed.
#pragma once

#include "feedback/formats/unit_summary.h"
#include "toolchain/regions/regions.h"

namespace parloom {

class Summarizer {
public:
  /// Reads the module before any optimization. `names` must outlive this.
  Summarizer(const llvm::Module &module, const RegionNames &names);

  /// Reads it again after inlining, and before Parloom changes it. Changes nothing itself.
  void write(const ModuleRegions &regions, const std::filesystem::path &folder);

private:
  using Code = llvm::ArrayRef<const llvm::Instruction *>;

  [[nodiscard]] CodeSummary summarize(Code code) const;
  void addProcedure(llvm::Function &function, const std::vector<Region> &regions);

  const RegionNames &names;
  UnitSummary unit;
};

} // namespace parloom
