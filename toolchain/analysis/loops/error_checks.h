// Takes the ways to an abort or a throw out of a loop, for the guard to show that none is taken.
// Those of `assert(i < n)` and `vector.at(i)` depend only on what the guard knows anyway.
#pragma once

#include "toolchain/analysis/loops/guard_tables.h"
#include "toolchain/analysis/loops/term_builder.h"

namespace parloom {

/// Leaves only the way that does not fail, after a mark that holds the test. Returns the mark.
llvm::Instruction *replaceByMark(llvm::BranchInst &branch, bool failsIfTrue);

/// Replaces each such branch, other than `spared`, by a mark.
void markErrorChecks(llvm::ArrayRef<llvm::Instruction *> code,
                     const llvm::Instruction *spared = nullptr);

/// For a mark, what must be true there. Otherwise null.
llvm::Value *expectedAt(const llvm::Instruction &instruction);

/// Holds if the first range and the second stand in this relation.
struct RangeCheck {
  abi::Condition::Kind kind;
  TermRange first;
  TermRange second;
};

/// Restates the mark's test. Empty if that cannot be done.
std::vector<RangeCheck> restateCheck(const llvm::Instruction &mark, Terms &terms,
                                     TermBuilder &builder);

} // namespace parloom
