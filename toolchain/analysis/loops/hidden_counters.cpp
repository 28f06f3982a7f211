#include "toolchain/analysis/loops/hidden_counters.h"

#include "toolchain/analysis/loops/cached_places.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace parloom {
namespace {

constexpr unsigned deepestNest = 4;

class Advance {
public:
  Advance(PHINode &phi, LoopCopy &copy)
      : phi(phi), copy(copy), loop(copy.loop()), evolution(copy.evolution()),
        expander(evolution, phi.getDataLayout(), "advance", false) {}

  bool expose() {
    BasicBlock *latch = loop.getLoopLatch();
    if (!evolution.isSCEVable(phi.getType()) || !isa<SCEVUnknown>(evolution.getSCEV(&phi)))
      return false;
    const SCEV *step = distanceTo(phi.getIncomingValueForBlock(latch), deepestNest);
    if (step == nullptr)
      return false;
    IRBuilder<> builder(latch->getTerminator());
    Value *amount = expander.expandCodeFor(step, step->getType(), latch->getTerminator());
    phi.setIncomingValueForBlock(latch, phi.getType()->isPointerTy()
                                            ? builder.CreatePtrAdd(&phi, amount)
                                            : builder.CreateAdd(&phi, amount));
    return true;
  }

private:
  /// By how much the value exceeds the phi, if that follows from the iteration's number.
  const SCEV *distanceTo(Value *value, unsigned depth) {
    const SCEV *distance =
        evolution.getMinusSCEV(evolution.getSCEVAtScope(value, &loop), evolution.getSCEV(&phi));
    if (!isa<SCEVCouldNotCompute>(distance) && expander.isSafeToExpand(distance)) {
      const auto *growing = dyn_cast<SCEVAddRecExpr>(distance);
      if (evolution.isLoopInvariant(distance, &loop) ||
          (growing != nullptr && growing->getLoop() == &loop && growing->isAffine()))
        return distance;
    }
    auto *merge = dyn_cast<PHINode>(value);
    if (merge == nullptr || depth == 0 || copy.isOutside(merge))
      return nullptr;
    return merge->getNumIncomingValues() == 2 ? eitherDistance(*merge, depth - 1) : nullptr;
  }

  /// An inner loop is skipped, or not, by a test that is the same in every iteration.
  const SCEV *eitherDistance(PHINode &merge, unsigned depth) {
    const DominatorTree &dominators = copy.dominators();
    BasicBlock *deciding = dominators[merge.getParent()]->getIDom()->getBlock();
    auto *branch = dyn_cast<BranchInst>(deciding->getTerminator());
    if (branch == nullptr || !branch->isConditional() || !loop.contains(deciding) ||
        !copy.isOutside(branch->getCondition()))
      return nullptr;
    std::array<Value *, 2> amounts{};
    Instruction *ahead = copy.guard->getTerminator();
    for (const Use &choice : merge.incoming_values()) {
      const SCEV *distance = distanceTo(choice, depth);
      if (distance == nullptr || !evolution.isLoopInvariant(distance, &loop))
        return nullptr;
      for (const unsigned way : {0, 1})
        if (dominators.dominates(BasicBlockEdge(deciding, branch->getSuccessor(way)), choice))
          amounts.at(way) = expander.expandCodeFor(distance, distance->getType(), ahead);
    }
    if (is_contained(amounts, nullptr))
      return nullptr;
    IRBuilder<> builder(ahead);
    return evolution.getSCEV(
        builder.CreateFreeze(builder.CreateSelect(branch->getCondition(), amounts[0], amounts[1])));
  }

  PHINode &phi;
  LoopCopy &copy;
  Loop &loop;
  ScalarEvolution &evolution;
  SCEVExpander expander;
};

/// The optimizer widens an int for an inner loop, and cuts it down again each time round.
void narrowAgain(PHINode &phi, const LoopCopy &copy) {
  if (!phi.getType()->isIntegerTy(64) || phi.use_empty() || !all_of(phi.users(), [&](User *user) {
        return match(user, m_Shl(m_Specific(&phi), m_SpecificInt(32)));
      }))
    return;
  IRBuilder<> builder(&phi);
  PHINode *narrow = builder.CreatePHI(builder.getInt32Ty(), 2);
  for (BasicBlock *from : phi.blocks()) {
    builder.SetInsertPoint((from == copy.entry ? copy.guard : from)->getTerminator());
    narrow->addIncoming(builder.CreateTrunc(phi.getIncomingValueForBlock(from), narrow->getType()),
                        from);
  }
  builder.SetInsertPoint(phi.getParent(), phi.getParent()->getFirstInsertionPt());
  phi.replaceAllUsesWith(builder.CreateSExt(narrow, phi.getType()));
  phi.eraseFromParent();
}

/// An unsigned counter that stays under its bound cannot wrap if bound and step are modest.
void assumeNoWrap(const Loop &loop, Instruction &next, Value *bound, LoopCopy &copy) {
  auto *counter = dyn_cast<PHINode>(next.getOperand(0));
  Value *step = next.getOperand(1);
  if (counter == nullptr || counter->getParent() != loop.getHeader() || next.hasNoUnsignedWrap() ||
      counter->getIncomingValueForBlock(loop.getLoopLatch()) != &next ||
      loop.getLoopPreheader() == nullptr || !copy.isOutside(bound) || !copy.isOutside(step))
    return;
  ScalarEvolution &evolution = copy.evolution();
  const SCEV *start = evolution.getSCEV(counter->getIncomingValueForBlock(loop.getLoopPreheader()));
  if (!evolution.isKnownNonNegative(start) &&
      !evolution.isLoopEntryGuardedByCond(&loop, ICmpInst::ICMP_ULT, start,
                                          evolution.getSCEV(bound)))
    return;
  IRBuilder<> builder(copy.guard->getTerminator());
  copy.premises.push_back(builder.CreateIsNotNeg(builder.CreateOr(bound, step)));
  next.setHasNoUnsignedWrap();
  // ScalarEvolution takes that flag for the counter only, so the test must be on the counter.
  Value *last = builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, bound, step);
  auto *back = cast<BranchInst>(loop.getLoopLatch()->getTerminator());
  builder.SetInsertPoint(back);
  back->setCondition(builder.CreateICmp(
      back->getSuccessor(0) == loop.getHeader() ? ICmpInst::ICMP_ULT : ICmpInst::ICMP_UGE, counter,
      last));
}

void assumeStepAdvances(const Loop &loop, LoopCopy &copy) {
  const BasicBlock *latch = loop.getLoopLatch();
  auto *back = latch != nullptr ? dyn_cast<BranchInst>(latch->getTerminator()) : nullptr;
  ICmpInst::Predicate goesOn{};
  Instruction *next = nullptr;
  Value *bound = nullptr;
  if (back == nullptr || !back->isConditional() ||
      !match(back->getCondition(), m_ICmp(goesOn, m_Instruction(next), m_Value(bound))) ||
      ICmpInst::isEquality(goesOn) || !loop.contains(next) ||
      !is_contained({Instruction::Add, Instruction::Sub}, next->getOpcode()))
    return;
  if (back->getSuccessor(0) != loop.getHeader())
    goesOn = ICmpInst::getInversePredicate(goesOn);
  const bool adds = next->getOpcode() == Instruction::Add;
  if (adds && goesOn == ICmpInst::ICMP_ULT)
    assumeNoWrap(loop, *next, bound, copy);
  Use &step = next->getOperandUse(adds && copy.isOutside(next->getOperand(0)) ? 0 : 1);
  if (!copy.isOutside(step) || isa<Constant>(step))
    return;
  const bool isPositive = (ICmpInst::isLT(goesOn) || ICmpInst::isLE(goesOn)) == adds;
  Value *clamped =
      IRBuilder<>(copy.guard->getTerminator())
          .CreateBinaryIntrinsic(isPositive ? Intrinsic::smax : Intrinsic::smin, step,
                                 ConstantInt::getSigned(step->getType(), isPositive ? 1 : -1));
  assumeEqual(copy, step, clamped);
  step = clamped;
}

} // namespace

void joinSplitIncrements(LoopCopy &copy) {
  for (Instruction *instruction : copy.instructions()) {
    auto *phi = dyn_cast<PHINode>(instruction);
    if (phi == nullptr || phi->getNumIncomingValues() < 2)
      continue;
    SmallVector<Instruction *> parts;
    for (Value *part : phi->incoming_values())
      parts.push_back(isa<BinaryOperator, GetElementPtrInst>(part) ? cast<Instruction>(part)
                                                                   : nullptr);
    const auto isAvailable = [&](Value *operand) {
      return !isa<Instruction>(operand) ||
             copy.dominators().properlyDominates(cast<Instruction>(operand)->getParent(),
                                                 phi->getParent());
    };
    if (is_contained(parts, nullptr) || !all_of(parts[0]->operand_values(), isAvailable) ||
        !all_of(parts,
                [&](const Instruction *part) { return part->isIdenticalToWhenDefined(parts[0]); }))
      continue;
    Instruction *joined = parts[0]->clone();
    for (const Instruction *part : parts)
      joined->andIRFlags(part);
    joined->insertBefore(*phi->getParent(), phi->getParent()->getFirstInsertionPt());
    phi->replaceAllUsesWith(joined);
    phi->eraseFromParent();
  }
  copy.changed();
}

void exposeNestedCounters(LoopCopy &copy) {
  if (copy.loop().isInnermost())
    return;
  for (PHINode &phi : make_early_inc_range(copy.header->phis()))
    narrowAgain(phi, copy);
  copy.changed();
  for (PHINode *phi : to_vector(make_pointer_range(copy.header->phis())))
    if (Advance(*phi, copy).expose())
      copy.changed();
}

void assumeStepsAdvance(LoopCopy &copy) {
  for (const Loop *loop : copy.loop().getLoopsInPreorder())
    if (const SCEV *repeats = copy.evolution().getSymbolicMaxBackedgeTakenCount(loop);
        isa<SCEVCouldNotCompute>(repeats) || SCEVExprContains(repeats, IsaPred<SCEVUDivExpr>))
      assumeStepAdvances(*loop, copy);
  copy.changed();
}

} // namespace parloom
