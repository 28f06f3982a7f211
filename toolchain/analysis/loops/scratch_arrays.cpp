#include "toolchain/analysis/loops/scratch_arrays.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

class FillingFinder {
public:
  FillingFinder(const Touch &write, const LoopCopy &copy)
      : write(write), copy(copy), loop(copy.loop()), evolution(copy.evolution()),
        dominators(copy.dominators()) {}

  std::optional<Filling> find(ArrayRef<const Touch *> uses) {
    if (!(findBlockWrite() || findSweep()) || !findWayThere() ||
        !all_of(uses, [this](const Touch *use) { return use->writes || follows(*use); }))
      return std::nullopt;
    return filling;
  }

private:
  bool findBlockWrite() {
    auto *block = dyn_cast<MemIntrinsic>(write.instruction);
    if (block == nullptr || !copy.isOutside(block->getRawDest()) ||
        !copy.isOutside(block->getLength()))
      return false;
    filling = {evolution.getSCEV(block->getRawDest()), evolution.getSCEV(block->getLength()), {}};
    first = block;
    return true;
  }

  bool findSweep() {
    const auto *moving = dyn_cast_or_null<SCEVAddRecExpr>(write.formula);
    if (moving == nullptr || !isa<StoreInst>(write.instruction) || !moving->isAffine())
      return false;
    inner = moving->getLoop();
    const SCEV *step = moving->getStepRecurrence(evolution);
    const SCEV *repeats = evolution.getBackedgeTakenCount(inner);
    if (inner->getParentLoop() != &loop || !inner->isLoopSimplifyForm() ||
        !inner->contains(write.instruction) || inner->getExitingBlock() != inner->getLoopLatch() ||
        !dominators.dominates(write.instruction->getParent(), inner->getLoopLatch()) ||
        step != evolution.getConstant(step->getType(), write.bytes) ||
        isa<SCEVCouldNotCompute>(repeats) || !evolution.isLoopInvariant(repeats, &loop) ||
        evolution.getTypeSizeInBits(repeats->getType()) > 64 ||
        !evolution.isLoopInvariant(moving->getStart(), &loop))
      return false;
    const SCEV *trips = evolution.getAddExpr(
        evolution.getNoopOrZeroExtend(repeats, step->getType()), evolution.getOne(step->getType()));
    filling = {moving->getStart(), evolution.getMulExpr(trips, step), {}};
    first = inner->getLoopPreheader()->getTerminator();
    return true;
  }

  /// Every iteration must get to the filling, by tests that can be made before the loop.
  bool findWayThere() {
    BasicBlock *block = first->getParent();
    for (way.push_back(block); !dominators.dominates(block, loop.getLoopLatch());
         way.push_back(block)) {
      BasicBlock *before = block->getSinglePredecessor();
      auto *branch = before != nullptr ? dyn_cast<BranchInst>(before->getTerminator()) : nullptr;
      if (branch == nullptr || (branch->isConditional() && !copy.isOutside(branch->getCondition())))
        return false;
      if (branch->isConditional())
        filling.premises.emplace_back(branch->getCondition(), branch->getSuccessor(0) == block);
      block = before;
    }
    return true;
  }

  [[nodiscard]] bool follows(const Touch &read) const {
    const BasicBlock *block = read.instruction->getParent();
    if (inner != nullptr && inner->contains(block))
      return read.formula == write.formula && read.bytes <= write.bytes &&
             dominators.dominates(write.instruction, read.instruction);
    if (block == first->getParent())
      return first->comesBefore(read.instruction);
    return !is_contained(way, block) && dominators.dominates(way.back(), block);
  }

  const Touch &write;
  const LoopCopy &copy;
  const Loop &loop;
  ScalarEvolution &evolution;
  const DominatorTree &dominators;
  Filling filling{};
  /// The loop that fills the array, if one does.
  const Loop *inner = nullptr;
  Instruction *first = nullptr;
  /// From the filling back to a block that every iteration runs.
  SmallVector<const BasicBlock *> way;
};

} // namespace

std::optional<Filling> findFilling(ArrayRef<const Touch *> uses, const LoopCopy &copy) {
  for (const Touch *use : uses)
    if (auto filling = use->writes ? FillingFinder(*use, copy).find(uses) : std::nullopt)
      return filling;
  return std::nullopt;
}

} // namespace parloom
