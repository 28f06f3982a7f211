#include "toolchain/instrument/private_guards.h"

#include "runtime/abi.h"
#include "toolchain/analysis/versions.h"
#include "toolchain/ir/runtime_calls.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <cmath>

using namespace llvm;

namespace parloom {
namespace {

/// In instructions. Larger parts are not copied, though the loops in them may be.
constexpr std::size_t largestFunction = 600;
constexpr std::size_t largestLoop = 6000;
/// A base must spare this many checks, where one in a loop counts `loopWeight` times.
constexpr double leastSaving = 6;
constexpr double loopWeight = 4;

using Bases = SmallSetVector<Value *, 4>;

/// Whether an index cannot be the distance from one object to another, as in `from[to - from]`.
bool isPlainIndex(Value *index, const DataLayout &layout, SmallPtrSetImpl<Value *> &seen) {
  constexpr unsigned narrowBits = 36;
  if (!seen.insert(index).second || ComputeMaxSignificantBits(index, layout) <= narrowBits)
    return true;
  const auto *intrinsic = dyn_cast<MinMaxIntrinsic>(index);
  if (!isa<BinaryOperator, PHINode, SelectInst, FreezeInst>(index) && intrinsic == nullptr)
    return false;
  return all_of(cast<User>(index)->operand_values(), [&](Value *operand) {
    return isa<Function>(operand) || isPlainIndex(operand, layout, seen);
  });
}

/// The pointers from outside the loop, or the arguments, from which the access's address derives.
/// Empty if it has any other source.
Bases basesOf(const Access &access, const Loop *loop) {
  Bases bases;
  SmallSetVector<Value *, 8> sources;
  SmallPtrSet<Value *, 16> seen;
  const auto isPlain = [&](Value *index) {
    return isPlainIndex(index, access.instruction->getDataLayout(), seen);
  };
  sources.insert(access.address);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    Value *source = sources[i];
    auto *step = dyn_cast<GetElementPtrInst>(source);
    if (isa<Constant>(source) || !source->getType()->isPointerTy())
      return {};
    if (step != nullptr && all_of(step->indices(), isPlain))
      sources.insert(step->getPointerOperand());
    else if (loop != nullptr ? loop->isLoopInvariant(source) : isa<Argument>(source))
      bases.insert(source);
    else if (auto *phi = dyn_cast<PHINode>(source))
      sources.insert(phi->value_op_begin(), phi->value_op_end());
    else if (auto *select = dyn_cast<SelectInst>(source))
      sources.insert(std::next(select->value_op_begin()), select->value_op_end());
    else
      return {};
  }
  return bases;
}

struct Guard {
  /// Null for the whole function.
  const Loop *loop;
  Bases bases;
  std::vector<Access> remaining;
};

/// Leaves out the bases that spare little, since any one that is not private spoils the test.
std::optional<Guard> planGuard(const Loop *loop, ArrayRef<Access> accesses, const LoopInfo &loops,
                               bool onlyWritten = false) {
  SmallPtrSet<Value *, 4> written;
  std::vector<std::pair<Access, Bases>> inside;
  DenseMap<Value *, double> savings;
  double total = 0;
  for (const Access &access : accesses) {
    if (loop != nullptr && !loop->contains(access.instruction))
      continue;
    inside.emplace_back(access, access.kind == Access::Owner ? Bases() : basesOf(access, loop));
    const unsigned depth = loops.getLoopDepth(access.instruction->getParent());
    const double weight = std::pow(loopWeight, depth);
    total += weight;
    for (Value *base : inside.back().second) {
      savings[base] += weight;
      if (access.kind != Access::Read)
        written.insert(base);
    }
  }
  const auto pays = [&](Value *base) {
    return (!onlyWritten || written.contains(base)) &&
           savings[base] >= std::max(loop != nullptr ? 0 : leastSaving, total / 50);
  };
  Guard guard{loop, {}, {}};
  for (const auto &[access, bases] : inside)
    if (!bases.empty() && all_of(bases, pays))
      guard.bases.insert(bases.begin(), bases.end());
    else
      guard.remaining.push_back(access);
  const std::size_t spared = inside.size() - guard.remaining.size();
  if (spared == 0 || (loop == nullptr && spared < guard.remaining.size()))
    return std::nullopt;
  return guard;
}

bool mayBeCopied(const Loop &loop) {
  std::size_t size = 0;
  for (const BasicBlock *block : loop.blocks()) {
    size += block->size();
    // A tail may borrow private bytes.
    if (any_of(*block, mayRunTail))
      return false;
  }
  return size <= largestLoop && loop.getLoopPreheader() != nullptr;
}

Value *arePrivate(IRBuilderBase &builder, const Bases &bases) {
  Type *word = builder.getInt64Ty();
  Value *spans =
      builder.GetInsertBlock()->getModule()->getOrInsertGlobal("__parloom_private", word);
  SmallVector<Value *> fields;
  for (unsigned i = 0; i < sizeof(abi::PrivateSpans) / sizeof(std::uint64_t); ++i)
    fields.push_back(builder.CreateLoad(word, builder.CreateConstGEP1_64(word, spans, i)));
  SmallVector<Value *> tests;
  for (Value *base : bases) {
    Value *address = builder.CreatePtrToInt(builder.CreateFreeze(base), word);
    const auto isIn = [&](unsigned span) {
      return builder.CreateICmpULT(builder.CreateSub(address, fields[2 * span]),
                                   fields[2 * span + 1]);
    };
    tests.push_back(builder.CreateOr(isIn(0), isIn(1)));
  }
  return builder.CreateAnd(tests);
}

void addGuard(const Guard &guard, BasicBlock &before, Instruction *first,
              std::vector<Access> &accesses) {
  BasicBlock *checked = SplitBlock(&before, first);
  const Version version = guard.loop != nullptr ? Version(*guard.loop) : Version(*checked);
  before.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&before);
  builder.CreateCondBr(arePrivate(builder, guard.bases), version.entry(), checked);
  for (const Access &access : guard.remaining)
    accesses.push_back(version.copyOf(access));
}

} // namespace

void addPrivateGuards(Function &function, std::vector<Access> &accesses, bool isClone) {
  const LoopInfo loops{DominatorTree(function)};
  if (isClone && function.getInstructionCount() <= largestFunction && !function.isVarArg())
    if (const std::optional<Guard> guard = planGuard(nullptr, accesses, loops)) {
      addGuard(*guard, function.front(), &*function.front().getFirstNonPHIOrDbgOrAlloca(),
               accesses);
      return;
    }

  std::vector<Guard> guards;
  for (SmallVector<const Loop *> pending(loops.begin(), loops.end()); !pending.empty();) {
    const Loop *loop = pending.pop_back_val();
    std::optional<Guard> guard;
    if (mayBeCopied(*loop))
      guard = planGuard(loop, accesses, loops);
    // Where most pointers are loaded inside the nest, its inner loops have the better bases.
    const auto inside = count_if(
        accesses, [loop](const Access &access) { return loop->contains(access.instruction); });
    if (!guard || (!loop->isInnermost() && 2 * std::ssize(guard->remaining) > inside)) {
      append_range(pending, loop->getSubLoops());
      continue;
    }
    guards.push_back(*guard);
    // Often only the results are new, and the inputs are the program's.
    if (const std::optional<Guard> fewer = planGuard(loop, accesses, loops, true);
        fewer && fewer->bases.size() < guard->bases.size() &&
        4 * std::ssize(fewer->remaining) <= 3 * inside)
      guards.push_back(*fewer);
  }
  for (const Guard &guard : guards) {
    BasicBlock *before = guard.loop->getLoopPreheader();
    addGuard(guard, *before, before->getTerminator(), accesses);
  }
}

} // namespace parloom
