// Lists all that a loop's iterations share in memory, ready to be compared pair by pair.
#pragma once

#include "toolchain/analysis/loops/dependences.h"
#include "toolchain/analysis/loops/scratch_arrays.h"
#include "toolchain/analysis/loops/separation.h"

namespace parloom {

/// A touch, and how it takes part in the tests.
struct Item : Touch {
  /// Done once for the whole loop, or on a thread's own copy.
  bool isFixed = false;
};

class Inventory {
public:
  /// Adds the conditions on which the list rests to `found`. Throws Unsafe.
  Inventory(const MemoryQuestion &question, MemoryFindings &found);

protected:
  /// Enters the bytes in the guard's tables, and returns their number there.
  std::uint64_t accessOf(const Touch &touch);
  std::uint64_t accessOf(TermRange range);

  const MemoryQuestion &question;
  LoopCopy &copy;
  MemoryFindings &found;
  GuardTables &tables;
  Separation separation;
  Terms terms;
  TermBuilder builder;
  std::vector<Item> items;
  /// The Load terms in the guard's tables.
  llvm::SetVector<TermId> inspections;

private:
  bool mayInspect(const llvm::LoadInst &load);
  void listItems();
  void requirePassing(const llvm::Instruction &mark);
  void keepOffErrno();
  void privatizeScratch();
  bool privatize(const Filling &filling, llvm::ArrayRef<const Touch *> uses,
                 std::vector<Item> &wholes);

  llvm::SmallVector<const llvm::StoreInst *> stores;
};

} // namespace parloom
