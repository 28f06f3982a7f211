#include "toolchain/analysis/loops/loop_copy.h"

#include "toolchain/analysis/versions.h"

#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace parloom {

Loop &LoopCopy::loop() const {
  return *analyses.getResult<LoopAnalysis>(function()).getLoopFor(header);
}

DominatorTree &LoopCopy::dominators() const {
  return analyses.getResult<DominatorTreeAnalysis>(function());
}

ScalarEvolution &LoopCopy::evolution() const {
  return analyses.getResult<ScalarEvolutionAnalysis>(function());
}

bool LoopCopy::isLocal(const Value *pointer) const {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return all_of(objects, [this](const Value *object) {
    const auto *slot = dyn_cast<AllocaInst>(object);
    return slot != nullptr && (locals.contains(const_cast<AllocaInst *>(slot)) || !isOutside(slot));
  });
}

SmallVector<Instruction *> LoopCopy::instructions() const {
  LoopBlocksRPO order(&loop());
  order.perform(&analyses.getResult<LoopAnalysis>(function()));
  SmallVector<Instruction *> all;
  for (BasicBlock *block : order)
    append_range(all, make_pointer_range(*block));
  return all;
}

Loop *tidyLoop(BasicBlock &header, FunctionAnalysisManager &analyses) {
  Function &function = *header.getParent();
  analyses.invalidate(function, PreservedAnalyses::none());
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  if (!loops.isLoopHeader(&header))
    return nullptr;
  simplifyLoop(loops.getLoopFor(&header), &dominators, &loops, nullptr, nullptr, nullptr, false);
  Loop *loop = loops.getLoopFor(&header);
  if (!loop->isLoopSimplifyForm() || !loop->isSafeToClone())
    return nullptr;
  formLCSSARecursively(*loop, dominators, &loops, nullptr);
  return loop;
}

LoopCopy copyLoop(const Loop &loop, FunctionAnalysisManager &analyses) {
  const Version version(loop);
  BasicBlock *guard = version.entry();
  BasicBlock *header = guard->getSingleSuccessor();
  auto *latch = cast<BasicBlock>(version.copyOf(loop.getLoopLatch()));
  const Instruction *back = latch->getTerminator();
  BasicBlock *after = back->getSuccessor(back->getSuccessor(0) == header ? 1 : 0);
  BasicBlock *exit = BasicBlock::Create(header->getContext(), "", header->getParent());
  BranchInst::Create(after, exit);
  latch->getTerminator()->replaceSuccessorWith(after, exit);
  after->replacePhiUsesWith(latch, exit);
  return {guard, guard->splitBasicBlock(guard->getTerminator()), header, exit, analyses};
}

} // namespace parloom
