#include "toolchain/analysis/sites.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {

bool isBranch(const Instruction &instruction) {
  return isa<BranchInst, SwitchInst>(instruction) && instruction.getNumSuccessors() > 1;
}

bool isSite(const Instruction &instruction) {
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return !intrinsic->isAssumeLikeIntrinsic() && intrinsic->mayReadOrWriteMemory() &&
           intrinsic->getIntrinsicID() != Intrinsic::stacksave &&
           intrinsic->getIntrinsicID() != Intrinsic::stackrestore;
  if (instruction.hasMetadata(invariantMark))
    return false;
  return isBranch(instruction) || isa<CallBase>(instruction) || instruction.mayReadOrWriteMemory();
}

SiteOrdinals numberSites(Function &function) {
  SiteOrdinals ordinals;
  unsigned next = 0;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (Instruction &instruction : *block)
      if (isSite(instruction)) {
        ordinals[&instruction] = next;
        next += isBranch(instruction) ? instruction.getNumSuccessors() : 1;
      }
  return ordinals;
}

} // namespace parloom
