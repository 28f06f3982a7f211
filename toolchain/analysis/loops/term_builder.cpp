#include "toolchain/analysis/loops/term_builder.h"

#include "toolchain/analysis/loops/error_checks.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace parloom {
namespace {

using abi::Term;

/// A value with more bits than this bounds no address usefully.
constexpr unsigned widestUsefulRange = 24;

/// Such a loop may be meant to run for ever, and be stopped by its check.
bool hasErrorCheck(const Loop &loop) {
  return any_of(loop.blocks(), [](const BasicBlock *block) {
    return any_of(*block, [](const Instruction &own) { return expectedAt(own) != nullptr; });
  });
}

} // namespace

TermBuilder::TermBuilder(Terms &terms, ScalarEvolution &evolution, const LoopInfo &loops,
                         const DominatorTree &dominators, const Loop *loop, Instruction *ahead,
                         MayInspect mayInspect)
    : terms(terms), evolution(evolution), loops(loops), dominators(dominators), loop(loop),
      ahead(ahead), mayInspect(std::move(mayInspect)),
      expander(evolution, evolution.getDataLayout(), "guard", false) {}

const SCEV *TermBuilder::formulaAt(Value &value, const Instruction &user) {
  return evolution.isSCEVable(value.getType())
             ? evolution.getSCEVAtScope(&value, loops.getLoopFor(user.getParent()))
             : nullptr;
}

TermId TermBuilder::termAt(Value &value, const Instruction &user) {
  return termOf(formulaAt(value, user));
}

TermId TermBuilder::termOf(const SCEV *formula) {
  if (formula == nullptr || isa<SCEVCouldNotCompute>(formula) ||
      evolution.getTypeSizeInBits(formula->getType()) > 64)
    return unbounded;
  // A value that depends on itself meets this first answer.
  if (const auto [entry, isNew] = known.try_emplace(formula, unbounded); !isNew)
    return entry->second;
  TermId term = translate(formula);
  if (term == unbounded)
    term = ofRange(formula);
  return known[formula] = term;
}

TermId TermBuilder::read(const SCEV *formula, bool isSigned) {
  const auto bits = static_cast<std::int64_t>(evolution.getTypeSizeInBits(formula->getType()));
  const TermId term = termOf(formula);
  return bits == 64 && isSigned ? term
                                : terms.make(isSigned ? Term::Signed : Term::Unsigned, term, bits);
}

TermId TermBuilder::fold(Term::Kind kind, ArrayRef<const SCEV *> parts,
                         function_ref<TermId(const SCEV *)> convert) {
  TermId result = convert(parts.front());
  for (const SCEV *part : parts.drop_front())
    result = terms.make(kind, result, convert(part));
  return result;
}

TermId TermBuilder::translate(const SCEV *formula) {
  if (const auto *constant = dyn_cast<SCEVConstant>(formula))
    return terms.constant(constant->getAPInt().getSExtValue());
  if (loop != nullptr && evolution.isLoopInvariant(formula, loop) &&
      expander.isSafeToExpandAt(formula, ahead))
    return terms.parameter(expander.expandCodeFor(formula, formula->getType(), ahead));
  const auto modular = [this](const SCEV *part) { return termOf(part); };
  const auto asSigned = [this](const SCEV *part) { return read(part, true); };
  const auto asUnsigned = [this](const SCEV *part) { return read(part, false); };
  const ArrayRef<const SCEV *> parts = formula->operands();
  switch (formula->getSCEVType()) {
  case scTruncate:
  case scPtrToInt:
    return termOf(parts[0]);
  case scZeroExtend:
    return asUnsigned(parts[0]);
  case scSignExtend:
    return asSigned(parts[0]);
  case scAddExpr:
    return ofSum(cast<SCEVAddExpr>(*formula));
  case scMulExpr:
    return fold(Term::Multiply, parts, modular);
  case scUDivExpr:
    return fold(Term::Divide, parts, asUnsigned);
  case scSMinExpr:
    return fold(Term::Min, parts, asSigned);
  case scSMaxExpr:
    return fold(Term::Max, parts, asSigned);
  case scUMinExpr:
  case scSequentialUMinExpr:
    return fold(Term::Min, parts, asUnsigned);
  case scUMaxExpr:
    return fold(Term::Max, parts, asUnsigned);
  case scAddRecExpr:
    return ofRecurrence(cast<SCEVAddRecExpr>(*formula));
  case scUnknown: {
    Value *value = cast<SCEVUnknown>(formula)->getValue();
    if (auto *instruction = dyn_cast<Instruction>(value))
      return ofInstruction(*instruction);
    return isa<Argument>(value) ? terms.parameter(value) : unbounded;
  }
  default:
    return unbounded;
  }
}

/// ScalarEvolution spells x % y as x - x / y * y, whose parts are each far wider than the whole.
TermId TermBuilder::ofSum(const SCEVAddExpr &sum) {
  for (const SCEV *part : sum.operands()) {
    const auto *quotient = find_if(part->operands(), IsaPred<SCEVUDivExpr>);
    if (!isa<SCEVMulExpr>(part) || quotient == part->operands().end())
      continue;
    const auto *division = cast<SCEVUDivExpr>(*quotient);
    const SCEV *remainder = evolution.getURemExpr(division->getLHS(), division->getRHS());
    for (const std::int64_t scale : {1, 2, 4, 8, 16}) {
      const SCEV *factor = evolution.getConstant(remainder->getType(), scale);
      const SCEV *rest = evolution.getAddExpr(
          &sum, evolution.getNegativeSCEV(evolution.getMulExpr(factor, remainder)));
      if (SCEVExprContains(rest, [&](const SCEV *inside) { return inside == division; }))
        continue;
      const TermId exact = terms.make(Term::Remainder, read(division->getLHS(), false),
                                      read(division->getRHS(), false));
      return terms.make(Term::Add, termOf(rest),
                        terms.make(Term::Multiply, terms.constant(scale), exact));
    }
  }
  return fold(Term::Add, sum.operands(), [this](const SCEV *part) { return termOf(part); });
}

TermId TermBuilder::ofRecurrence(const SCEVAddRecExpr &recurrence) {
  const Loop *own = recurrence.getLoop();
  if (recurrence.getNumOperands() > 3 || (loop != nullptr && !loop->contains(own)))
    return unbounded;
  const TermId trip = own == loop ? iteration : counterOf(*own);
  const TermId linear =
      terms.make(Term::Add, termOf(recurrence.getStart()),
                 terms.make(Term::Multiply, termOf(recurrence.getOperand(1)), trip));
  if (recurrence.isAffine())
    return linear;
  const TermId twiceThePairs =
      terms.make(Term::Multiply, trip, terms.make(Term::Add, trip, terms.constant(-1)));
  return terms.make(Term::Add, linear,
                    terms.make(Term::Multiply, termOf(recurrence.getOperand(2)),
                               terms.make(Term::Divide, twiceThePairs, terms.constant(2))));
}

TermId TermBuilder::counterOf(const Loop &inner) {
  if (const auto counter = counters.find(&inner); counter != counters.end())
    return counter->second;
  const SCEV *repeats = evolution.getSymbolicMaxBackedgeTakenCount(&inner);
  if (isa<SCEVCouldNotCompute>(repeats))
    return unbounded;
  // Where the bound is loaded on each trip, all that is known is that it is under 2^64.
  const bool isExact = repeats == evolution.getBackedgeTakenCount(&inner);
  while (isa<SCEVZeroExtendExpr>(repeats))
    repeats = repeats->operands()[0];
  // Where a loop is skipped, its count may well be -1. Read as unsigned, that would fail the guard.
  // It is safe to read as signed if the loop would otherwise run 2^51 times or more.
  const bool isExactAndWide = isExact && evolution.getTypeSizeInBits(repeats->getType()) == 64 &&
                              inner.getExitingBlock() != nullptr && !hasErrorCheck(inner);
  TermId last = isExactAndWide ? signedCount(repeats) : lastTripByEntryTest(inner, repeats);
  if (last == unbounded)
    last = read(repeats, false);
  const TermId counter = terms.make(Term::Counter, last);
  return counters[&inner] = counter;
}

/// An iterator's count is a distance in bytes, over the size of an element.
TermId TermBuilder::signedCount(const SCEV *repeats) {
  const auto *division = dyn_cast<SCEVUDivExpr>(repeats);
  const auto *size = division != nullptr ? dyn_cast<SCEVConstant>(division->getRHS()) : nullptr;
  return size != nullptr && size->getAPInt().isIntN(12) && !size->isZero()
             ? terms.make(Term::Divide, termOf(division->getLHS()), termOf(size))
             : termOf(repeats);
}

/// If the loop is entered only when low < high, and repeats high - low - 1 times modulo 2^N, then
/// it repeats no more often than that over the integers.
TermId TermBuilder::lastTripByEntryTest(const Loop &inner, const SCEV *repeats) {
  using namespace PatternMatch;
  for (const DomTreeNode *node = dominators[inner.getHeader()]->getIDom(); node != nullptr;
       node = node->getIDom()) {
    BasicBlock *block = node->getBlock();
    ICmpInst::Predicate test{};
    Value *left = nullptr;
    Value *right = nullptr;
    BasicBlock *ifTrue = nullptr;
    BasicBlock *ifFalse = nullptr;
    if (!match(block->getTerminator(),
               m_Br(m_ICmp(test, m_Value(left), m_Value(right)), ifTrue, ifFalse)) ||
        !left->getType()->isIntegerTy() ||
        evolution.getTypeSizeInBits(left->getType()) <
            evolution.getTypeSizeInBits(repeats->getType()))
      continue;
    if (dominators.dominates(BasicBlockEdge(block, ifFalse), inner.getHeader()))
      test = ICmpInst::getInversePredicate(test);
    else if (!dominators.dominates(BasicBlockEdge(block, ifTrue), inner.getHeader()))
      continue;
    if (test == ICmpInst::ICMP_NE && match(right, m_Zero()))
      test = ICmpInst::ICMP_UGT;
    if (ICmpInst::isEquality(test))
      continue;
    const SCEV *low = evolution.getSCEV(left);
    const SCEV *high = evolution.getSCEV(right);
    if (ICmpInst::isGT(test) || ICmpInst::isGE(test))
      std::swap(low, high);
    const auto *excess = dyn_cast<SCEVConstant>(evolution.getMinusSCEV(
        repeats,
        evolution.getTruncateOrNoop(evolution.getMinusSCEV(high, low), repeats->getType())));
    if (excess == nullptr || excess->getAPInt().slt(ICmpInst::isStrictPredicate(test) ? -1 : 0))
      continue;
    const bool isSigned = ICmpInst::isSigned(test);
    const TermId negated = terms.make(Term::Multiply, terms.constant(-1), read(low, isSigned));
    return terms.make(Term::Add, terms.make(Term::Add, read(high, isSigned), negated),
                      termOf(excess));
  }
  return unbounded;
}

TermId TermBuilder::ofInstruction(Instruction &instruction) {
  const auto operand = [&](unsigned index) {
    return formulaAt(*instruction.getOperand(index), instruction);
  };
  switch (instruction.getOpcode()) {
  case Instruction::Load: {
    auto &load = cast<LoadInst>(instruction);
    const auto bytes =
        static_cast<std::int64_t>(load.getDataLayout().getTypeStoreSize(load.getType()));
    if (!isPowerOf2_64(bytes) || !mayInspect(load))
      return unbounded;
    const TermId term = terms.make(Term::Load, termOf(operand(0)), bytes);
    inspected.try_emplace(term, &load);
    return term;
  }
  case Instruction::SDiv:
    return terms.make(Term::Divide, read(operand(0), true), read(operand(1), true));
  case Instruction::SRem:
    return terms.make(Term::Remainder, read(operand(0), true), read(operand(1), true));
  case Instruction::AShr: {
    const auto *shift = dyn_cast<ConstantInt>(instruction.getOperand(1));
    if (shift == nullptr || shift->uge(63) || !instruction.isExact())
      return unbounded;
    return terms.make(Term::Divide, read(operand(0), true),
                      terms.constant(std::int64_t{1} << shift->getZExtValue()));
  }
  case Instruction::And:
    for (const SCEV *mask : {operand(1), operand(0)})
      if (loop != nullptr && evolution.isLoopInvariant(mask, loop))
        return terms.make(Term::Between, terms.constant(0), read(mask, false));
    return unbounded;
  case Instruction::Select:
    return terms.make(Term::Between, termOf(operand(1)), termOf(operand(2)));
  case Instruction::PHI: {
    auto &phi = cast<PHINode>(instruction);
    SmallSetVector<const SCEV *, 4> choices;
    for (const Use &choice : phi.incoming_values())
      choices.insert(formulaAt(*choice, *phi.getIncomingBlock(choice)->getTerminator()));
    // At a header, even a single choice would be that of an earlier trip.
    if (choices.size() == 1 && loops.isLoopHeader(phi.getParent()))
      return unbounded;
    return fold(Term::Between, choices.getArrayRef(),
                [this](const SCEV *choice) { return termOf(choice); });
  }
  default:
    return unbounded;
  }
}

TermId TermBuilder::ofRange(const SCEV *formula) {
  if (formula->getType()->isPointerTy())
    return unbounded;
  const ConstantRange range = evolution.getSignedRange(formula);
  if (range.isEmptySet() || range.getMinSignedBits() > widestUsefulRange)
    return unbounded;
  return terms.make(Term::Between, terms.constant(range.getSignedMin().getSExtValue()),
                    terms.constant(range.getSignedMax().getSExtValue()));
}

} // namespace parloom
