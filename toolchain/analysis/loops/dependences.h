// Finds the conditions under which no iteration touches what another writes.
#pragma once

#include "toolchain/analysis/loops/guard_tables.h"
#include "toolchain/analysis/loops/loop_copy.h"
#include "toolchain/analysis/loops/touches.h"

namespace parloom {

/// Pointer operands that must go to a thread's own copy of one array.
using ScratchUses = std::vector<llvm::Use *>;

struct MemoryFindings {
  GuardTables tables;
  /// One for each of GuardTables::privates.
  std::vector<ScratchUses> scratch;
  std::vector<std::string> treatments;
};

struct MemoryQuestion {
  /// The loop with its calls opened. It shares its guard block with the loop that will run.
  LoopCopy &copy;
  /// For one of its instructions, the one that will run. Null for a callee's.
  std::function<llvm::Instruction *(const llvm::Instruction *)> runningTwin;
  /// Whether it calls into other files, which may read their own globals.
  bool callsSummarized;
  const Summaries &summaries;
  const Wording &wording;
};

/// Adds to `found`. Throws Unsafe if iterations depend on each other, or no guard can tell.
void findMemoryConditions(const MemoryQuestion &question, MemoryFindings &found);

} // namespace parloom
