#include "toolchain/transform/rotation.h"

#include "toolchain/regions/regions.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace parloom {
namespace {

/// The block and those that always run just before it. An invoke or an inlined test ends one.
SmallVector<BasicBlock *> lastBlocksUpTo(BasicBlock *block, std::size_t most) {
  SmallVector<BasicBlock *> blocks;
  for (; block != nullptr && blocks.size() < most; block = block->getSinglePredecessor())
    blocks.insert(blocks.begin(), block);
  return blocks;
}

CallBase *findRotatedCall(const Loop &loop, const LoopInfo &loops) {
  const auto precedesLoop = [&](const CallBase &call) {
    return any_of(lastBlocksUpTo(loop.getLoopPreheader(), 3), [&](const BasicBlock *block) {
      return any_of(*block, [&](const Instruction &twin) {
        return isa<CallBase>(twin) && twin.getDebugLoc() == call.getDebugLoc();
      });
    });
  };
  for (BasicBlock *block : lastBlocksUpTo(loop.getLoopLatch(), 2))
    for (Instruction &instruction : *block)
      if (auto *call = dyn_cast<CallBase>(&instruction);
          call != nullptr && loops.getLoopFor(block) == &loop && isCallRegion(*call) &&
          call->getType()->isPointerTy() && !all_of(call->users(), IsaPred<ICmpInst>) &&
          call->getDebugLoc() && precedesLoop(*call))
        return call;
  return nullptr;
}

} // namespace

BasicBlock *startOfIteration(BasicBlock &header) {
  DominatorTree dominators(*header.getParent());
  LoopInfo loops(dominators);
  Loop *loop = loops.getLoopFor(&header);
  CallBase *call =
      loop != nullptr && loop->getHeader() == &header ? findRotatedCall(*loop, loops) : nullptr;
  if (call == nullptr)
    return &header;
  BasicBlock *before = call->getParent();
  BasicBlock *start = SplitBlock(before, call, &dominators, &loops);
  formLCSSARecursively(*loop, dominators, &loops, nullptr);
  for (BasicBlock *block : loop->blocks())
    for (Instruction &value : *block) {
      const auto isBeyond = [&](Use &use) {
        auto *user = cast<Instruction>(use.getUser());
        auto *merge = dyn_cast<PHINode>(user);
        return dominators.dominates(start, merge != nullptr ? merge->getIncomingBlock(use)
                                                            : user->getParent());
      };
      if (dominators.dominates(start, block) || none_of(value.uses(), isBeyond))
        continue;
      PHINode *carried = PHINode::Create(value.getType(), 1, "", start->begin());
      value.replaceUsesWithIf(carried, isBeyond);
      carried->addIncoming(&value, before);
    }
  return start;
}

} // namespace parloom
