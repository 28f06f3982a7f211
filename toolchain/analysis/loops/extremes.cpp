// Each piece starts from the loop's initial value, and the pieces' extremes then compete in order,
// under the loop's own comparison. So ties, signed zeros and NaNs end as they would serially.
#include "toolchain/analysis/loops/extremes.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace parloom {
namespace {

bool holds(const Web &web, Value *value) { return web.contains(dyn_cast<Instruction>(value)); }

Value *handedOnBy(const Web &web, const Loop &loop) {
  return cast<PHINode>(web.front())->getIncomingValueForBlock(loop.getLoopLatch());
}

/// An order under which a NaN never wins.
bool isRanking(CmpInst::Predicate predicate) {
  return ICmpInst::isIntPredicate(predicate) ? ICmpInst::isRelational(predicate)
                                             : is_contained({CmpInst::FCMP_OLT, CmpInst::FCMP_OLE,
                                                             CmpInst::FCMP_OGT, CmpInst::FCMP_OGE},
                                                            predicate);
}

/// For a select that replaces the web's value: the test of new against old under which it does.
/// Adds what it uses for that to `tests`, and any further condition to `filters`.
std::optional<CmpInst::Predicate> rankingOf(SelectInst &select, const Web &web, Web &tests,
                                            SmallVectorImpl<Value *> &filters) {
  const bool takesIfTrue = holds(web, select.getFalseValue());
  Value *fresh = takesIfTrue ? select.getTrueValue() : select.getFalseValue();
  Value *old = takesIfTrue ? select.getFalseValue() : select.getTrueValue();
  Value *condition = select.getCondition();
  SmallVector<Value *, 2> parts{condition};
  // As in `if (isValid && x < best)`.
  Value *left = nullptr;
  Value *right = nullptr;
  if (takesIfTrue ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                  : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
    parts = {left, right};
  for (Value *part : parts) {
    CmpInst::Predicate predicate{};
    if (match(part, m_Cmp(predicate, m_Specific(old), m_Specific(fresh))))
      predicate = CmpInst::getSwappedPredicate(predicate);
    else if (!match(part, m_Cmp(predicate, m_Specific(fresh), m_Specific(old))))
      continue;
    if (parts.size() == 2)
      filters.push_back(part == left ? right : left);
    tests.insert(cast<Instruction>(part));
    tests.insert(cast<Instruction>(condition));
    return takesIfTrue ? predicate : CmpInst::getInversePredicate(predicate);
  }
  return std::nullopt;
}

/// Tells whether two webs are replaced and kept at just the same places.
class Lockstep {
public:
  Lockstep(const Web &leader, const Web &follower) : leader(leader), follower(follower) {
    pairs[follower.front()] = leader.front();
  }

  bool matches(Value *ours, Value *theirs) {
    if (!holds(leader, ours) || !holds(follower, theirs))
      return !holds(leader, ours) && !holds(follower, theirs);
    if (const auto [known, isNew] = pairs.try_emplace(theirs, ours); !isNew)
      return known->second == ours;
    if (auto *phi = dyn_cast<PHINode>(ours)) {
      auto *other = dyn_cast<PHINode>(theirs);
      return other != nullptr && other->getParent() == phi->getParent() &&
             all_of(phi->blocks(), [&](const BasicBlock *from) {
               return matches(phi->getIncomingValueForBlock(from),
                              other->getIncomingValueForBlock(from));
             });
    }
    auto *select = cast<SelectInst>(ours);
    auto *other = dyn_cast<SelectInst>(theirs);
    return other != nullptr && other->getCondition() == select->getCondition() &&
           matches(select->getTrueValue(), other->getTrueValue()) &&
           matches(select->getFalseValue(), other->getFalseValue());
  }

private:
  const Web &leader;
  const Web &follower;
  DenseMap<Value *, Value *> pairs;
};

} // namespace

void spellOutExtremes(LoopCopy &copy) {
  for (Instruction *instruction : copy.instructions()) {
    auto *extreme = dyn_cast<MinMaxIntrinsic>(instruction);
    if (extreme == nullptr || isa<Constant>(extreme->getRHS()) ||
        none_of(extreme->args(), [](const Use &side) { return isa<PHINode, SelectInst>(side); }))
      continue;
    Value *left = extreme->getLHS();
    Value *right = extreme->getRHS();
    for (User *user : left->users()) {
      ICmpInst::Predicate predicate{};
      auto *test = dyn_cast<ICmpInst>(user);
      if (test == nullptr || test->getParent() != extreme->getParent() ||
          !match(test, m_c_ICmp(predicate, m_Specific(left), m_Specific(right))))
        continue;
      predicate = ICmpInst::getStrictPredicate(predicate);
      if (predicate == ICmpInst::getSwappedPredicate(extreme->getPredicate()))
        std::swap(left, right);
      else if (predicate != extreme->getPredicate())
        continue;
      if (extreme->comesBefore(test))
        test->moveBefore(extreme);
      extreme->replaceAllUsesWith(IRBuilder<>(extreme).CreateSelect(test, left, right));
      extreme->eraseFromParent();
      break;
    }
  }
  copy.changed();
}

Web passersOf(PHINode &phi, const Loop &loop) {
  Web web;
  web.insert(&phi);
  for (std::size_t i = 0; i < web.size(); ++i)
    for (const Use &use : web[i]->uses()) {
      auto *user = cast<Instruction>(use.getUser());
      if (loop.contains(user) &&
          (isa<PHINode>(user) ? user->getParent() != loop.getHeader()
                              : isa<SelectInst>(user) && use.getOperandNo() != 0))
        web.insert(user);
    }
  return web;
}

bool isSealed(const Web &web, const Loop &loop, const Web &others) {
  return all_of(web, [&](Instruction *member) {
    const auto *select = dyn_cast<SelectInst>(member);
    if (select != nullptr && holds(web, select->getOperand(0)))
      return false;
    return all_of(member->users(), [&](User *user) {
      return holds(web, user) || holds(others, user) ||
             (!loop.contains(cast<Instruction>(user)) && member == handedOnBy(web, loop));
    });
  });
}

std::vector<CarriedValue> findExtreme(PHINode &phi, const Loop &loop) {
  CarriedValue extreme{CarriedValue::Extreme, &phi, passersOf(phi, loop)};
  const Web &web = extreme.web;
  Web tests;
  Web replacers;
  SmallVector<Value *> filters;
  for (Instruction *member : drop_begin(web)) {
    const auto isOwn = [&](Value *value) { return holds(web, value); };
    if (all_of(drop_begin(member->operand_values(), isa<SelectInst>(member) ? 1 : 0), isOwn))
      continue;
    auto *select = dyn_cast<SelectInst>(member);
    const auto beats = select != nullptr ? rankingOf(*select, web, tests, filters) : std::nullopt;
    if (!beats || !isRanking(*beats) || (!replacers.empty() && *beats != extreme.beats))
      return {};
    extreme.beats = *beats;
    replacers.insert(select);
  }
  if (replacers.empty() || !holds(web, handedOnBy(web, loop)) || !isSealed(web, loop, tests) ||
      any_of(filters, [&](Value *filter) { return holds(tests, filter); }))
    return {};

  std::vector<CarriedValue> found{extreme};
  for (PHINode &other : loop.getHeader()->phis()) {
    const Web own = passersOf(other, loop);
    if (&other == &phi || !isSealed(own, loop) ||
        !Lockstep(web, own).matches(handedOnBy(web, loop), handedOnBy(own, loop)))
      continue;
    found.push_back({CarriedValue::Follower, &other, own, nullptr, extreme.beats, &phi});
    replacers.insert(own.begin(), own.end());
  }
  const bool steersNothingElse = all_of(tests, [&](Instruction *test) {
    return all_of(test->uses(), [&](const Use &use) {
      return holds(tests, use.getUser()) ||
             (holds(replacers, use.getUser()) && isa<SelectInst>(use.getUser()) &&
              use.getOperandNo() == 0);
    });
  });
  return steersNothingElse ? found : std::vector<CarriedValue>();
}

} // namespace parloom
