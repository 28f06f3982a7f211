#include "toolchain/transform/head.h"

#include "toolchain/analysis/normal_flow.h"
#include "toolchain/analysis/sites.h"
#include "toolchain/ir/clones.h"
#include "toolchain/ir/runtime_calls.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace parloom {
namespace {

void fixWay(Way way) {
  Instruction *branch = way.branch;
  for (unsigned i = 0; i < branch->getNumSuccessors(); ++i)
    if (i != way.successor)
      branch->getSuccessor(i)->removePredecessor(branch->getParent(), true);
  ReplaceInstWithInst(branch, BranchInst::Create(branch->getSuccessor(way.successor)));
}

/// A zero that the optimizer cannot see, and so cannot conclude that its use is undefined.
Value *unknownValue(Type *type, Function &function) {
  auto *zero = new GlobalVariable(*function.getParent(), type, false, GlobalValue::PrivateLinkage,
                                  Constant::getNullValue(type), "parloom.unknown");
  zero->setExternallyInitialized(true);
  return IRBuilder<>(&function.front(), function.front().begin()).CreateLoad(type, zero);
}

/// Erases the instructions, and the arithmetic that needs their results.
void erase(SetVector<Instruction *> dropped, Function &function) {
  for (std::size_t i = 0; i < dropped.size(); ++i)
    for (User *user : dropped[i]->users())
      if (auto *next = cast<Instruction>(user);
          !isSite(*next) && !isa<PHINode, SelectInst>(next) && !next->isTerminator())
        dropped.insert(next);
  DenseMap<Type *, Value *> unknown;
  for (Instruction *instruction : dropped) {
    if (!instruction->use_empty()) {
      Value *&value = unknown[instruction->getType()];
      if (value == nullptr)
        value = unknownValue(instruction->getType(), function);
      instruction->replaceAllUsesWith(value);
    }
    if (auto *invoke = dyn_cast<InvokeInst>(instruction))
      instruction = changeToCall(invoke);
    instruction->eraseFromParent();
  }
}

} // namespace

Function *sliceHead(Function &function, const SiteSet &kept) {
  Function *head = copyFunction(function, ".head");
  const NormalFlow flow(*head);
  SmallVector<Way> fixedWays;
  SetVector<Instruction *> dropped;
  for (const auto &[site, ordinal] : numberSites(*head)) {
    if (!isBranch(*site)) {
      if (!kept.contains(ordinal))
        dropped.insert(site);
      continue;
    }
    const auto first = kept.lower_bound(ordinal);
    const auto listed = std::distance(first, kept.lower_bound(ordinal + site->getNumSuccessors()));
    if (listed < 2)
      fixedWays.push_back({site, listed == 1 ? *first - ordinal : flow.shortestWay(*site)});
  }
  for_each(fixedWays, fixWay);
  erase(std::move(dropped), *head);
  EliminateUnreachableBlocks(*head);
  for (BasicBlock &block : *head) {
    SimplifyInstructionsInBlock(&block);
    if (isa<UnreachableInst>(block.getTerminator())) {
      IRBuilder<> builder(block.getTerminator());
      callStop(builder, "ends the program");
    }
  }
  return head;
}

} // namespace parloom
