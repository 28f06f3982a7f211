#include "toolchain/analysis/loops/error_checks.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace parloom {
namespace {

using abi::Term;

constexpr StringLiteral markName = "parloom.expect";
/// Building an exception's message takes a few blocks.
constexpr std::size_t longestErrorPath = 24;

bool isDoomed(BasicBlock &start, const BasicBlock &from) {
  SmallSetVector<BasicBlock *, 8> path;
  path.insert(&start);
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (path[i] == &from || i == longestErrorPath || isa<ReturnInst>(path[i]->getTerminator()))
      return false;
    for (BasicBlock *next : successors(path[i]))
      if (!next->isEHPad())
        path.insert(next);
  }
  return any_of(path,
                [](BasicBlock *block) { return isa<UnreachableInst>(block->getTerminator()); });
}

class Restater {
public:
  Restater(const Instruction &mark, Terms &terms, TermBuilder &builder)
      : mark(mark), terms(terms), builder(builder) {}

  bool require(Value *test, bool truth) {
    Value *left = nullptr;
    Value *right = nullptr;
    if (match(test, m_Not(m_Value(left))))
      return require(left, !truth);
    if (truth ? match(test, m_LogicalAnd(m_Value(left), m_Value(right)))
              : match(test, m_LogicalOr(m_Value(left), m_Value(right))))
      return require(left, truth) && require(right, truth);
    ICmpInst::Predicate predicate{};
    if (match(test, m_ICmp(predicate, m_Value(left), m_Value(right))))
      return compare(truth ? predicate : ICmpInst::getInversePredicate(predicate), left, right);
    return compare(ICmpInst::ICMP_NE, test, ConstantInt::getBool(test->getContext(), !truth));
  }

  std::vector<RangeCheck> checks;

private:
  bool compare(ICmpInst::Predicate predicate, Value *low, Value *high) {
    if (ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate))
      std::swap(low, high);
    const auto read = [&](Value *side) {
      const SCEV *formula = builder.formulaAt(*side, mark);
      return formula != nullptr ? builder.read(formula, !ICmpInst::isUnsigned(predicate))
                                : unbounded;
    };
    const TermId one = terms.constant(1);
    const TermId gap = terms.make(Term::Add, read(high),
                                  terms.make(Term::Multiply, terms.constant(-1), read(low)));
    if (gap == unbounded)
      return false;
    if (predicate == ICmpInst::ICMP_NE)
      checks.push_back({abi::Condition::Apart, {gap, one}, {terms.constant(0), one}});
    else if (predicate == ICmpInst::ICMP_EQ)
      checks.push_back({abi::Condition::Inside, {gap, one}, {terms.constant(0), one}});
    else
      checks.push_back({abi::Condition::Inside,
                        {gap, one},
                        {terms.constant(ICmpInst::isStrictPredicate(predicate) ? 1 : 0),
                         terms.constant(INT64_MAX / 2)}});
    return true;
  }

  const Instruction &mark;
  Terms &terms;
  TermBuilder &builder;
};

} // namespace

Instruction *replaceByMark(BranchInst &branch, bool failsIfTrue) {
  IRBuilder<> builder(&branch);
  Instruction *mark = builder.CreateCall(
      branch.getModule()->getOrInsertFunction(markName, builder.getVoidTy(), builder.getInt1Ty()),
      failsIfTrue ? builder.CreateNot(branch.getCondition()) : branch.getCondition());
  builder.CreateBr(branch.getSuccessor(failsIfTrue ? 1 : 0));
  branch.getSuccessor(failsIfTrue ? 0 : 1)->removePredecessor(branch.getParent(), true);
  branch.eraseFromParent();
  return mark;
}

void markErrorChecks(ArrayRef<Instruction *> code, const Instruction *spared) {
  for (Instruction *instruction : to_vector(make_filter_range(code, IsaPred<BranchInst>))) {
    auto *branch = cast<BranchInst>(instruction);
    if (branch == spared || !branch->isConditional())
      continue;
    BasicBlock *block = branch->getParent();
    const bool failsIfTrue = isDoomed(*branch->getSuccessor(0), *block);
    if (failsIfTrue != isDoomed(*branch->getSuccessor(1), *block))
      replaceByMark(*branch, failsIfTrue);
  }
}

Value *expectedAt(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName() == markName ? call->getArgOperand(0)
                                                                            : nullptr;
}

std::vector<RangeCheck> restateCheck(const Instruction &mark, Terms &terms, TermBuilder &builder) {
  Restater restater(mark, terms, builder);
  return restater.require(expectedAt(mark), true) ? restater.checks : std::vector<RangeCheck>();
}

} // namespace parloom
