#include "toolchain/analysis/loops/carried_values.h"

#include "toolchain/analysis/loops/extremes.h"
#include "toolchain/analysis/loops/inductions.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

/// The ordered part runs on one core.
constexpr std::size_t largestOrderedWeb = 12;
/// Logging and replaying an instruction costs about as much as this many others.
constexpr std::size_t costOfOrdering = 12;

bool isHeavy(const Instruction *instruction) {
  return isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction);
}

Web webOf(PHINode &phi, const Loop &loop) {
  Web web;
  web.insert(&phi);
  for (std::size_t i = 0; i < web.size(); ++i)
    for (User *user : web[i]->users())
      if (loop.contains(cast<Instruction>(user)))
        web.insert(cast<Instruction>(user));
  return web;
}

/// The same number for operations that may be mixed in one reduction, and 0 for none.
unsigned familyOf(const Instruction &operation) {
  if (const auto *extreme = dyn_cast<MinMaxIntrinsic>(&operation))
    return unsigned{Instruction::OtherOpsEnd} + extreme->getPredicate();
  if (const auto *call = dyn_cast<IntrinsicInst>(&operation);
      call != nullptr &&
      is_contained({Intrinsic::maxnum, Intrinsic::minnum}, call->getIntrinsicID()))
    return Instruction::OtherOpsEnd + (call->getIntrinsicID() == Intrinsic::maxnum ? 0 : 1);
  const unsigned opcode = operation.getOpcode();
  if (opcode == Instruction::Sub)
    return Instruction::Add;
  return is_contained({Instruction::Add, Instruction::Mul, Instruction::And, Instruction::Or,
                       Instruction::Xor},
                      opcode)
             ? opcode
             : 0;
}

/// fmax and fmin may return either of two zeros, and so depends on order unless none is negative.
bool takesNoNegativeZero(Instruction &operation, const Web &web) {
  const SimplifyQuery query(operation.getDataLayout());
  const auto isSettled = [&](Value *value) {
    return web.contains(dyn_cast<Instruction>(value)) || cannotBeNegativeZero(value, 0, query);
  };
  return all_of(cast<CallBase>(operation).args(), isSettled);
}

std::optional<CarriedValue> findReduction(PHINode &phi, const Loop &loop) {
  CarriedValue found{CarriedValue::Reduction, &phi, webOf(phi, loop)};
  const auto isOwn = [&](Value *value) { return found.web.contains(dyn_cast<Instruction>(value)); };
  for (Instruction *member : drop_begin(found.web)) {
    if (isa<PHINode, SelectInst>(member)) {
      if (!all_of(drop_begin(member->operand_values(), isa<SelectInst>(member) ? 1 : 0), isOwn))
        return std::nullopt;
      continue;
    }
    if (familyOf(*member) == 0 || count_if(member->operand_values(), isOwn) != 1 ||
        (member->getOpcode() == Instruction::Sub && !isOwn(member->getOperand(0))) ||
        (found.operation != nullptr && familyOf(*found.operation) != familyOf(*member)) ||
        (isa<FPMathOperator>(member) &&
         (member->getType()->isVectorTy() || !takesNoNegativeZero(*member, found.web))))
      return std::nullopt;
    found.operation = member;
  }
  const bool isWhole = found.operation != nullptr && isSealed(found.web, loop) &&
                       isOwn(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  return isWhole ? std::optional(found) : std::nullopt;
}

class Classifier {
public:
  Classifier(LoopCopy &copy, const Wording &wording)
      : copy(copy), loop(copy.loop()), wording(wording) {}

  CarriedValues classify() {
    // A follower looks like a last assignment, so extremes go first.
    for (PHINode &phi : copy.header->phis())
      if (!isMerged(phi))
        for (CarriedValue &value : findExtreme(phi, loop))
          addMerged(std::move(value));
    for (PHINode &phi : copy.header->phis()) {
      if (isMerged(phi))
        continue;
      if (inductionOf(phi, copy) != nullptr)
        found.inductions.push_back(&phi);
      else if (auto reduction = findReduction(phi, loop))
        addMerged(std::move(*reduction));
      else if (Web web = passersOf(phi, loop); isSealed(web, loop))
        addMerged({CarriedValue::LastAssigned, &phi, std::move(web)});
      else
        addOrdered(phi);
    }
    for (const CarriedValue &value : found.merged)
      if (any_of(value.web, [this](Instruction *own) { return found.ordered.contains(own); }))
        throw dependenceOf(*value.phi, webOf(*value.phi, loop));
    sortOrdered();
    return std::move(found);
  }

private:
  [[nodiscard]] bool isMerged(const PHINode &phi) const {
    return any_of(found.merged, [&](const CarriedValue &value) { return value.phi == &phi; });
  }

  void note(PHINode &phi, StringRef treatment) {
    if (const std::string name = quotedValue(phi); name.starts_with('\''))
      found.treatments.push_back(name + " " + treatment.str());
  }

  void addMerged(CarriedValue value) {
    const bool isKept =
        value.kind == CarriedValue::LastAssigned || value.kind == CarriedValue::Follower;
    note(*value.phi, isKept ? "is private, and keeps its last value" : "is a reduction");
    if (value.kind == CarriedValue::Reduction && isa<FPMathOperator>(value.operation)) {
      IRBuilder<> ahead(copy.guard->getTerminator());
      copy.premises.push_back(ahead.createIsFPClass(value.phi->getIncomingValueForBlock(copy.entry),
                                                    fcAllFlags & ~fcNegZero));
    }
    found.merged.push_back(std::move(value));
  }

  [[nodiscard]] bool canRunAfterwards(Instruction &member) const {
    const BasicBlock *block = member.getParent();
    if (isa<PHINode>(member))
      return block == copy.header;
    return !member.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&member) &&
           copy.dominators().dominates(block, loop.getLoopLatch()) &&
           none_of(loop, [&](const Loop *inner) { return inner->contains(block); });
  }

  void addOrdered(PHINode &phi) {
    const Web web = webOf(phi, loop);
    const SmallVector<Instruction *> code = copy.instructions();
    const bool isWorthIt =
        !loop.isInnermost() || any_of(code, isHeavy) || code.size() > costOfOrdering * web.size();
    if (!isWorthIt || web.size() > largestOrderedWeb ||
        !all_of(web, [this](Instruction *member) { return canRunAfterwards(*member); }))
      throw dependenceOf(phi, web);
    found.ordered.insert(web.begin(), web.end());
    note(phi, "is computed afterwards, in order");
  }

  void sortOrdered() {
    Web sorted;
    for (Instruction *instruction : copy.instructions())
      if (found.ordered.contains(instruction))
        sorted.insert(instruction);
    found.ordered = std::move(sorted);
  }

  [[nodiscard]] Unsafe dependenceOf(PHINode &phi, const Web &web) const {
    const auto isWork = [](const Instruction *member) { return !isa<PHINode>(member); };
    const auto reader = find_if(web, isWork);
    const Instruction &read = reader != web.end() ? **reader : phi;
    const auto *write = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
    const auto onlyAdds = [](const Instruction *member) {
      const auto *call = dyn_cast<IntrinsicInst>(member);
      return isa<PHINode, SelectInst>(member) ||
             is_contained({Instruction::FAdd, Instruction::FSub}, member->getOpcode()) ||
             (call != nullptr && call->getIntrinsicID() == Intrinsic::fmuladd);
    };
    if (phi.getType()->isFloatingPointTy() && all_of(web, onlyAdds))
      return {"float-sum", quotedValue(phi) + " is a floating-point sum at " +
                               wording.lineOf(read) + ", which must keep its order"};
    return wording.dependence(quotedValue(phi), write != nullptr && isWork(write) ? *write : read,
                              read, false);
  }

  LoopCopy &copy;
  const Loop &loop;
  const Wording &wording;
  CarriedValues found;
};

} // namespace

CarriedValues classifyCarriedValues(LoopCopy &copy, const Wording &wording) {
  spellOutExtremes(copy);
  return Classifier(copy, wording).classify();
}

} // namespace parloom
