// Grows the code that helpers run: the roots, and a clone of all that they call in this file.
#pragma once

#include "toolchain/instrument/link_tables.h"

#include <llvm/IR/PassManager.h>

#include <deque>

namespace parloom {

class TrackedCode {
public:
  /// Changes a function's own accesses. `original` is null for a root.
  using Instrument = std::function<void(llvm::Function &tracked, llvm::Function *original)>;

  TrackedCode(llvm::Module &module, llvm::FunctionAnalysisManager &analyses)
      : analyses(analyses), tables(module) {}

  /// A step or a tail, which is changed in place.
  void addRoot(llvm::Function &function) { pending.push_back({&function, nullptr, false}); }
  /// A slice whose accesses need no tracking. `original` is null for a region's.
  void addHead(llvm::Function &head, llvm::Function *original);
  /// A copy of `original` with its tails outlined.
  void addTailed(llvm::Function &tailed, llvm::Function &original);
  /// A function that other files or pointers reach.
  llvm::Function *cloneOf(llvm::Function &original);

  /// Instruments everything, and makes its calls stay within tracked code.
  void complete(const Instrument &instrument);

  /// Lets the plain counterparts of tracked code run while effects are owed.
  void collectOwedEffects(llvm::ArrayRef<llvm::Function *> hosts);

  void finish();

private:
  struct Pending {
    llvm::Function *tracked;
    llvm::Function *original;
    bool isHead;
  };

  void redirect(llvm::CallBase &call, unsigned wants);

  llvm::FunctionAnalysisManager &analyses;
  LinkTables tables;
  std::deque<Pending> pending;
  llvm::MapVector<llvm::Function *, llvm::Function *> clones;
  llvm::DenseMap<llvm::Function *, llvm::Function *> predictors;
  llvm::DenseMap<llvm::Function *, llvm::Function *> tailedCopies;
};

} // namespace parloom
