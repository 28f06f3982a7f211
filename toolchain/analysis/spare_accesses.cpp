#include "toolchain/analysis/spare_accesses.h"

#include "runtime/abi.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>

#include <set>

using namespace llvm;

namespace parloom {
namespace {

/// All of the loop's, tracked or not. Empty if anything else in it has an effect or uses floats.
std::vector<Access> accessesOf(const Loop &loop) {
  const auto isFloat = [](const Value *value) { return value->getType()->isFPOrFPVectorTy(); };
  std::vector<Access> accesses;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      Value *address = getLoadStorePointerOperand(&instruction);
      if (instruction.isVolatile() || instruction.isAtomic() ||
          any_of(instruction.operand_values(), isFloat) ||
          (address == nullptr &&
           (instruction.mayReadFromMemory() || instruction.mayHaveSideEffects())))
        return {};
      if (address == nullptr)
        continue;
      const std::uint64_t bytes =
          instruction.getDataLayout().getTypeStoreSize(getLoadStoreType(&instruction));
      accesses.push_back({&instruction, isa<StoreInst>(instruction) ? Access::Write : Access::Read,
                          address, ConstantInt::get(Type::getInt64Ty(block->getContext()), bytes)});
    }
  return accesses;
}

class SpareFinder {
public:
  SpareFinder(const Loop &loop, ScalarEvolution &evolution, const DominatorTree &dominators)
      : loop(loop), evolution(evolution), dominators(dominators), accesses(accessesOf(loop)) {}

  SpareAccesses find() && {
    const LoopRanges found =
        findLoopRanges(loop, to_vector(make_pointer_range(accesses)), evolution, dominators);
    if (found.covered.size() != accesses.size())
      return {};
    std::set<std::pair<const LoopRange *, const LoopRange *>> pairs;
    for (const Access &access : accesses) {
      auto *store = dyn_cast<StoreInst>(access.instruction);
      if (store == nullptr || !addSparesOf(*store))
        continue;
      const auto isOwn = [&](const LoopRange &range) {
        return distance(*store, *range.sample).has_value();
      };
      for (const LoopRange &own : make_filter_range(found.ranges, isOwn))
        for (const LoopRange &other : found.ranges)
          if (!isOwn(other) && ((own.flags | other.flags) & abi::RangeWrites) != 0)
            pairs.insert(std::minmax({&own, &other}));
    }
    for (const auto &[first, second] : pairs)
      spare.pairs.emplace_back(*first, *second);
    return std::move(spare);
  }

private:
  /// How far the other access lies from the store on every trip, if they move together.
  [[nodiscard]] std::optional<std::int64_t> distance(StoreInst &store, Instruction &other) const {
    const auto *gap = dyn_cast<SCEVConstant>(
        evolution.getMinusSCEV(evolution.getSCEV(getLoadStorePointerOperand(&other)),
                               evolution.getSCEV(store.getPointerOperand())));
    return gap != nullptr ? std::optional(gap->getAPInt().getSExtValue()) : std::nullopt;
  }

  /// Does so only if `last` ends a block's stores to one element of an array, which the loop walks
  /// upwards and otherwise only reads. Returns whether it found any.
  bool addSparesOf(StoreInst &last) {
    Type *type = getLoadStoreType(&last);
    const auto size = static_cast<std::int64_t>(last.getDataLayout().getTypeStoreSize(type));
    const auto *address = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(last.getPointerOperand()));
    const auto *step = address != nullptr && address->getLoop() == &loop
                           ? dyn_cast<SCEVConstant>(address->getStepRecurrence(evolution))
                           : nullptr;
    if (step == nullptr || step->getAPInt().slt(size) || !type->isIntegerTy(8 * size))
      return false;

    SmallVector<StoreInst *> earlier;
    SmallVector<LoadInst *> trailing;
    for (const Access &access : accesses) {
      Instruction &other = *access.instruction;
      const std::optional<std::int64_t> gap = distance(last, other);
      if (!gap || &other == &last)
        continue;
      const bool isBefore = other.getParent() == last.getParent() && other.comesBefore(&last);
      if (getLoadStoreType(&other) != type || (isa<StoreInst>(other) && (*gap != 0 || !isBefore)))
        return false;
      if (auto *store = dyn_cast<StoreInst>(&other))
        earlier.push_back(store);
      else if (*gap == -step->getAPInt().getSExtValue() && isRegular(other) && isRegular(last))
        trailing.push_back(cast<LoadInst>(&other));
      else if (isBefore && *gap > -size && *gap < size)
        earlier.clear();
    }
    append_range(spare.overwritten, earlier);
    for (LoadInst *load : trailing)
      spare.forwards.push_back(
          {load, &last,
           evolution.getAddExpr(address->getStart(), evolution.getNegativeSCEV(step))});
    return !earlier.empty() || !trailing.empty();
  }

  [[nodiscard]] bool isRegular(const Instruction &instruction) const {
    return dominators.dominates(instruction.getParent(), loop.getLoopLatch());
  }

  const Loop &loop;
  ScalarEvolution &evolution;
  const DominatorTree &dominators;
  /// Those of one block are in its order.
  const std::vector<Access> accesses;
  SpareAccesses spare;
};

} // namespace

SpareAccesses findSpareAccesses(const Loop &loop, ScalarEvolution &evolution,
                                const DominatorTree &dominators) {
  return SpareFinder(loop, evolution, dominators).find();
}

} // namespace parloom
