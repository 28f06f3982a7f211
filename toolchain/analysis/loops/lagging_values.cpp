#include "toolchain/analysis/loops/lagging_values.h"

#include "toolchain/analysis/loops/cached_places.h"
#include "toolchain/analysis/loops/fixed_places.h"
#include "toolchain/analysis/loops/inductions.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr unsigned deepestFormula = 5;

class Lag {
public:
  explicit Lag(LoopCopy &copy)
      : copy(copy), loop(copy.loop()), evolution(copy.evolution()),
        expander(evolution, copy.function().getDataLayout(), "lag", false) {}

  bool recompute(PHINode &phi) {
    Value *handedOn = phi.getIncomingValueForBlock(loop.getLoopLatch());
    Value *initial = phi.getIncomingValueForBlock(copy.entry);
    Type *type = phi.getType();
    if (inductionOf(phi, copy) != nullptr || !isRecomputable(handedOn, deepestFormula) ||
        !(type->isIntOrPtrTy() || type->isFloatingPointTy()) || !isUsedInside(phi))
      return false;
    IRBuilder<> builder(&*copy.header->getFirstInsertionPt());
    Value *lagging = earlier(handedOn, builder, false);
    if (loads) {
      // The first iteration loads as the others do, so it must find the value that it was given.
      builder.SetInsertPoint(copy.guard->getTerminator());
      assumeEqual(copy, earlier(handedOn, builder, true), initial);
    } else {
      PHINode *isFirst = PHINode::Create(builder.getInt64Ty(), 2, "", copy.header->begin());
      isFirst->addIncoming(builder.getInt64(0), copy.entry);
      isFirst->addIncoming(builder.CreateAdd(isFirst, builder.getInt64(1)), loop.getLoopLatch());
      lagging = builder.CreateSelect(builder.CreateIsNull(isFirst), initial, lagging);
    }
    phi.replaceAllUsesWith(lagging);
    phi.eraseFromParent();
    return true;
  }

private:
  [[nodiscard]] bool isUsedInside(const PHINode &phi) const {
    return any_of(phi.users(), [this](const User *user) { return !copy.isOutside(user); });
  }

  const SCEVAddRecExpr *linearOf(Value *value) {
    const SCEVAddRecExpr *induction = inductionOf(*value, copy);
    return induction != nullptr && induction->isAffine() ? induction : nullptr;
  }

  bool isRecomputable(Value *value, unsigned depth) {
    if (copy.isOutside(value) || linearOf(value) != nullptr)
      return true;
    auto *instruction = cast<Instruction>(value);
    if (auto *load = dyn_cast<LoadInst>(instruction)) {
      loads = true;
      return load->isSimple() && !copy.isLocal(load->getPointerOperand()) &&
             linearOf(load->getPointerOperand()) != nullptr;
    }
    return depth > 0 && !instruction->mayReadOrWriteMemory() &&
           isSafeToSpeculativelyExecute(instruction) &&
           all_of(instruction->operand_values(),
                  [&](Value *operand) { return isRecomputable(operand, depth - 1); });
  }

  /// The value as of one iteration ago: at the header, or before the first iteration.
  Value *earlier(Value *value, IRBuilder<> &builder, bool isBeforeLoop) {
    if (copy.isOutside(value))
      return value;
    if (const SCEVAddRecExpr *linear = linearOf(value))
      return expander.expandCodeFor(
          evolution.getAddExpr(isBeforeLoop ? linear->getStart() : linear,
                               evolution.getNegativeSCEV(linear->getStepRecurrence(evolution))),
          value->getType(), builder.GetInsertPoint());
    Instruction *again = cast<Instruction>(value)->clone();
    for (Use &operand : again->operands())
      operand = earlier(operand, builder, isBeforeLoop);
    again->dropPoisonGeneratingAnnotations();
    again->dropUBImplyingAttrsAndUnknownMetadata({LLVMContext::MD_tbaa});
    if (auto *load = dyn_cast<LoadInst>(again); load != nullptr && isBeforeLoop)
      addFixedLoad(copy, *load, false, false);
    else
      again->insertBefore(*builder.GetInsertBlock(), builder.GetInsertPoint());
    return again;
  }

  LoopCopy &copy;
  Loop &loop;
  ScalarEvolution &evolution;
  SCEVExpander expander;
  bool loads = false;
};

} // namespace

void recomputeLaggingValues(LoopCopy &copy) {
  // One such value may be handed on to another.
  while (any_of(copy.header->phis(), [&](PHINode &phi) { return Lag(copy).recompute(phi); }))
    copy.changed();
}

} // namespace parloom
