#include "toolchain/analysis/loops/inductions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace parloom {

const SCEVAddRecExpr *inductionOf(Value &value, const LoopCopy &copy) {
  ScalarEvolution &evolution = copy.evolution();
  if (!evolution.isSCEVable(value.getType()) || evolution.getTypeSizeInBits(value.getType()) > 64)
    return nullptr;
  const auto *formula = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(&value));
  if (formula == nullptr || formula->getLoop() != &copy.loop() || formula->getNumOperands() > 3)
    return nullptr;
  const SCEVExpander expander(evolution, evolution.getDataLayout(), "", false);
  const auto isSafe = [&](const SCEV *part) { return expander.isSafeToExpand(part); };
  return all_of(formula->operands(), isSafe) ? formula : nullptr;
}

Value *countTrips(LoopCopy &copy) {
  ScalarEvolution &evolution = copy.evolution();
  SCEVExpander expander(evolution, evolution.getDataLayout(), "trips", false);
  SmallVector<const SCEVPredicate *, 4> predicates;
  const SCEV *repeats = evolution.getPredicatedBackedgeTakenCount(&copy.loop(), predicates);
  if (isa<SCEVCouldNotCompute>(repeats) || evolution.getTypeSizeInBits(repeats->getType()) > 64 ||
      !expander.isSafeToExpand(repeats))
    return nullptr;
  Instruction *place = copy.guard->getTerminator();
  IRBuilder<> builder(place);
  // Such as that an unsigned counter does not wrap.
  for (const SCEVPredicate *predicate : predicates)
    copy.premises.push_back(builder.CreateNot(expander.expandCodeForPredicate(predicate, place)));
  Value *count = builder.CreateFreeze(expander.expandCodeFor(repeats, repeats->getType(), place));
  return builder.CreateAdd(builder.CreateZExt(count, builder.getInt64Ty()), builder.getInt64(1));
}

} // namespace parloom
