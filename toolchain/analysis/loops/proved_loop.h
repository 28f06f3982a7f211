// Proves a loop's iterations independent, under conditions that a guard can test.
#pragma once

#include "toolchain/analysis/loops/callees.h"
#include "toolchain/analysis/loops/carried_values.h"
#include "toolchain/analysis/loops/dependences.h"

namespace parloom {

struct ProvedLoop {
  /// In the guard block.
  llvm::Value *trips;
  CarriedValues carried;
  MemoryFindings memory;
  Assumptions assumptions;
};

/// Throws Unsafe unless the loop has a form that copyLoop takes.
void requireCountedForm(const llvm::Loop &loop);

/// Reshapes the copy, whose guard block must be reachable. Throws Unsafe, and then leaves its
/// function in no state to be run.
ProvedLoop proveLoop(LoopCopy &copy, const Summaries &summaries, const Wording &wording);

} // namespace parloom
