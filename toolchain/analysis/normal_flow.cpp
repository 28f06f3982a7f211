#include "toolchain/analysis/normal_flow.h"

#include "toolchain/analysis/sites.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace parloom {

NormalFlow::NormalFlow(Function &function) {
  const auto add = [this](BasicBlock *block) {
    if (!block->isEHPad() && order.try_emplace(block, blocks.size()).second)
      blocks.push_back(block);
  };
  for (BasicBlock &block : function)
    if (isa<ReturnInst>(block.getTerminator()) && !block.getTerminator()->hasMetadata(exitMark))
      add(&block);
  for (std::size_t next = 0; next < blocks.size();)
    for_each(predecessors(blocks[next++]), add);
  recovering.insert(blocks.begin(), blocks.end());
  for (std::size_t next = 0; next < recovering.size(); ++next)
    recovering.insert(pred_begin(recovering[next]), pred_end(recovering[next]));
  findPostDominators();
  findControls(function);
}

/// A post-dominator is nearer to the returns than its block, so `order` finds common ancestors.
void NormalFlow::findPostDominators() {
  const auto meet = [this](BasicBlock *left, BasicBlock *right) {
    while (left != right && left != nullptr && right != nullptr) {
      BasicBlock *&farther = order[left] > order[right] ? left : right;
      farther = postDominator[farther];
    }
    return left == right ? left : nullptr;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock *block : blocks) {
      std::optional<BasicBlock *> common;
      for (BasicBlock *successor : successors(block))
        if (postDominator.contains(successor))
          common = common ? meet(*common, successor) : successor;
      const auto [entry, isNew] = postDominator.try_emplace(block, nullptr);
      changed |= isNew || entry->second != common.value_or(nullptr);
      entry->second = common.value_or(nullptr);
    }
  }
}

void NormalFlow::findControls(Function &function) {
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    Instruction *terminator = block->getTerminator();
    for (unsigned i = 0; i < terminator->getNumSuccessors(); ++i) {
      BasicBlock *successor = terminator->getSuccessor(i);
      const bool isNormal = returnsNormally(successor);
      if (isBranch(*terminator) && isNormal) {
        for (; successor != nullptr && successor != postDominator.lookup(block);
             successor = postDominator.lookup(successor))
          controls[successor].push_back({terminator, i});
      } else if (isBranch(*terminator)) {
        controls[successor].push_back({terminator, i});
      } else if (!isNormal && successor->getSinglePredecessor() != nullptr) {
        const auto inherited = controlsOf(block);
        controls[successor] = inherited;
      }
    }
  }
}

SmallVector<Instruction *> NormalFlow::selectorsOf(const PHINode &phi) const {
  SmallVector<Instruction *> selectors;
  if (phi.hasConstantValue() != nullptr)
    return selectors;
  for (BasicBlock *incoming : phi.blocks()) {
    Instruction *terminator = incoming->getTerminator();
    const auto isNormal = [this](const BasicBlock *block) { return returnsNormally(block); };
    if (isBranch(*terminator) && count_if(successors(incoming), isNormal) > 1)
      selectors.push_back(terminator);
    for (const Way &way : controlsOf(incoming))
      selectors.push_back(way.branch);
  }
  return selectors;
}

unsigned NormalFlow::shortestWay(const Instruction &branch) const {
  const auto distance = [&](unsigned successor) {
    const auto found = order.find(branch.getSuccessor(successor));
    return found == order.end() ? blocks.size() : found->second;
  };
  unsigned best = 0;
  for (unsigned i = 1; i < branch.getNumSuccessors(); ++i)
    if (distance(i) < distance(best))
      best = i;
  return best;
}

} // namespace parloom
