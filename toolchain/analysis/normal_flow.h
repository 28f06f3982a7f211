// Control dependence along the paths on which a function returns normally.
//
// In `if (!buffer) abort(); seed = next(seed);` the second statement depends on the test only in
// a sense that no prediction needs. So paths that throw, end the program or leave the region count
// for nothing here, which LLVM's post-dominator tree cannot express.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace parloom {

/// Marks a step's return that leaves the region early.
inline constexpr const char *exitMark = "parloom.exit";

/// One successor of a branch.
struct Way {
  llvm::Instruction *branch;
  unsigned successor;
};

class NormalFlow {
public:
  explicit NormalFlow(llvm::Function &function);

  [[nodiscard]] bool returnsNormally(const llvm::BasicBlock *block) const {
    return order.contains(block);
  }

  /// Whether the block returns normally, or throws to a handler that does.
  [[nodiscard]] bool mayRecover(const llvm::BasicBlock *block) const {
    return recovering.contains(block);
  }

  /// The ways that decide whether the block runs.
  [[nodiscard]] llvm::SmallVector<Way, 2> controlsOf(const llvm::BasicBlock *block) const {
    return controls.lookup(block);
  }

  /// The branches that decide which of its values the phi takes.
  [[nodiscard]] llvm::SmallVector<llvm::Instruction *> selectorsOf(const llvm::PHINode &phi) const;

  /// The successor that is nearest to a normal return.
  [[nodiscard]] unsigned shortestWay(const llvm::Instruction &branch) const;

private:
  void findPostDominators();
  void findControls(llvm::Function &function);

  /// Breadth first from the returns.
  std::vector<llvm::BasicBlock *> blocks;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> order;
  llvm::SetVector<const llvm::BasicBlock *> recovering;
  /// Null stands for the function's end.
  llvm::DenseMap<const llvm::BasicBlock *, llvm::BasicBlock *> postDominator;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::SmallVector<Way, 2>> controls;
};

} // namespace parloom
