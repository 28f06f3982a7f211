// The choice, before a planned loop, of the way in which it runs. See runtime/threads/loop_abi.h.
#pragma once

#include "feedback/formats/plan.h"
#include "runtime/threads/loop_abi.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

namespace parloom {

class Dispatch {
public:
  /// The loop is tidy, and its latch leaves it.
  explicit Dispatch(llvm::Loop &loop);

  /// Another way, which ends in the loop's exit.
  void add(abi::Way way, llvm::BasicBlock *start);
  void remove(abi::Way way);

  /// Fills in the loop's abi::Loop. `threadFields` are those from `kernel` on, or none.
  void describe(const std::string &name, const PlannedLoop &planned,
                llvm::ArrayRef<llvm::Constant *> threadFields);

  /// The abi::Loop.
  llvm::GlobalVariable *descriptor;
  /// Leads into the original loop.
  llvm::BasicBlock *plain;

private:
  llvm::SwitchInst *choice;
};

/// Leaves only the original loops.
void removeDispatch(llvm::Function &function);

/// Lets entries that the runtime does not want to see pass without a call. Until this is done,
/// removeDispatch can find every choice.
void addSkipping(llvm::Module &module);

} // namespace parloom
