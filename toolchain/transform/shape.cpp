#include "toolchain/transform/shape.h"

#include "toolchain/transform/rotation.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr const char *entersByGoto = "is entered or left by a computed goto";

BasicBlock *blockOf(const Region &region) {
  return region.header != nullptr ? region.header : region.call->getParent();
}

SmallVector<BasicBlock *> latchesOf(BasicBlock *header, const DominatorTree &dominators) {
  SmallVector<BasicBlock *> latches;
  for (BasicBlock *block : predecessors(header))
    if (dominators.isReachableFromEntry(block) && dominators.dominates(header, block))
      latches.push_back(block);
  return latches;
}

/// The blocks on the paths from `start` to any of `ends`, in program order.
SetVector<BasicBlock *> blocksBetween(BasicBlock *start, SmallVector<BasicBlock *> ends) {
  SmallPtrSet<BasicBlock *, 32> found{start};
  while (!ends.empty())
    if (BasicBlock *block = ends.pop_back_val(); found.insert(block).second)
      append_range(ends, predecessors(block));
  SetVector<BasicBlock *> ordered;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(start->getParent()))
    if (found.contains(block))
      ordered.insert(block);
  return ordered;
}

Error findExits(Shape &shape, const Segment &segment) {
  for (BasicBlock *block : segment.blocks) {
    Instruction *terminator = block->getTerminator();
    if (!isa<BranchInst, SwitchInst, InvokeInst>(terminator) || block->hasAddressTaken())
      return createStringError(entersByGoto);
    for (unsigned i = 0; i < terminator->getNumSuccessors(); ++i) {
      BasicBlock *target = terminator->getSuccessor(i);
      if (target != segment.next && !segment.blocks.contains(target) && !target->isEHPad())
        shape.exits.push_back({terminator, i});
    }
  }
  return Error::success();
}

} // namespace

bool Shape::contains(const Value *value) const {
  const auto *instruction = dyn_cast<Instruction>(value);
  return instruction != nullptr && any_of(segments, [instruction](const Segment &segment) {
           return segment.blocks.contains(const_cast<BasicBlock *>(instruction->getParent()));
         });
}

void addPreheaders(Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (Loop *loop : loops.getLoopsInPreorder())
    if (loop->getLoopPreheader() == nullptr && !loop->getHeader()->isEHPad())
      InsertPreheaderForLoop(loop, &dominators, &loops, nullptr, false);
}

Expected<Checkpoints> placeCheckpoints(ArrayRef<const Region *> members) {
  if (members.size() == 1 && members[0]->header != nullptr)
    return Checkpoints{{startOfIteration(*members[0]->header)}, members[0]};

  const DominatorTree dominators(*blockOf(*members[0])->getParent());
  const LoopInfo loops(dominators);
  SmallVector<Instruction *> firsts;
  const Region *last = nullptr;
  for (const Region *member : reverse(members)) {
    Instruction *first = member->call;
    if (first == nullptr)
      if (BasicBlock *preheader = loops.getLoopFor(member->header)->getLoopPreheader())
        first = preheader->getTerminator();
    if (first == nullptr || (member->call != nullptr && member->call->isMustTailCall()))
      continue;
    if (firsts.empty()) {
      last = member;
    } else {
      // A loop's preheader lies behind its test for zero trips, and a call may be conditional too.
      first = dominators.findNearestCommonDominator(first, firsts.back());
      if (first == firsts.back() || isa<PHINode>(first) ||
          loops.getLoopFor(first->getParent()) != loops.getLoopFor(firsts.back()->getParent()))
        continue;
    }
    firsts.push_back(first);
  }
  if (firsts.size() < 2)
    return createStringError("has no two parts that always run one after the other");

  Checkpoints checkpoints{{}, last};
  for (Instruction *first : reverse(firsts))
    checkpoints.starts.push_back(SplitBlock(first->getParent(), first));
  if (last->call != nullptr && !last->call->isTerminator())
    SplitBlock(last->call->getParent(), last->call->getNextNode());
  return checkpoints;
}

Expected<Shape> findShape(const Checkpoints &checkpoints) {
  const auto &[starts, last] = checkpoints;
  const DominatorTree dominators(*starts[0]->getParent());
  Shape shape;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i)
    shape.segments.push_back(
        {blocksBetween(starts[i], to_vector(predecessors(starts[i + 1]))), starts[i + 1]});
  const auto ends = last->header != nullptr ? latchesOf(last->header, dominators)
                                            : SmallVector<BasicBlock *>{blockOf(*last)};
  shape.segments.push_back(
      {blocksBetween(starts.back(), ends), starts.size() == 1 ? starts[0] : nullptr});
  BasicBlock *const entrance = starts.size() == 1 ? last->header : starts[0];
  if (entrance != starts[0])
    shape.segments[0].blocks.set_union(blocksBetween(entrance, ends));

  for (const auto &[segment, start] : zip(shape.segments, starts)) {
    const auto isInside = [&](BasicBlock *other) {
      return other != start && segment.blocks.contains(other);
    };
    if (segment.blocks.empty() || segment.start() != start || start->isEHPad() ||
        any_of(starts, isInside))
      return createStringError("has jumps into its middle");
    if (Error error = findExits(shape, segment))
      return error;
  }
  for (BasicBlock *block : predecessors(entrance)) {
    if (shape.contains(block->getTerminator()))
      continue;
    if (shape.entering != nullptr || block->getSingleSuccessor() == nullptr)
      return createStringError(entersByGoto);
    shape.entering = block->getTerminator();
  }
  return shape;
}

} // namespace parloom
