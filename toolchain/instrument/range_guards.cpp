#include "toolchain/instrument/range_guards.h"

#include "runtime/abi.h"
#include "toolchain/analysis/loop_ranges.h"
#include "toolchain/analysis/versions.h"
#include "toolchain/instrument/lean_loops.h"
#include "toolchain/ir/runtime_calls.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace parloom {
namespace {

/// What a guard costs, in checks: once, and for each range.
constexpr std::uint64_t guardCost = 24;
constexpr std::uint64_t rangeCost = 12;
/// Keeps a range's size from overflowing.
constexpr std::uint64_t mostRepeats = std::uint64_t{1} << 40;

struct Guard {
  Loop *loop;
  Value *isLongEnough;
  /// Three fields for each abi::Range.
  SmallVector<Value *> fields;
  /// Likewise, for the ranges that are the same on every entry.
  SmallVector<Constant *> fixedFields;
  std::vector<Access> unbounded;
  std::optional<LeanLoop> lean;
};

/// Beside a call of the program's own, the loop's checks cost little.
bool callsOut(const Loop &loop, const TargetLibraryInfo &library) {
  return any_of(loop.blocks(), [&](const BasicBlock *block) {
    return any_of(*block, [&](const Instruction &instruction) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      LibFunc known{};
      return call != nullptr && (mayRunTail(*call) ||
                                 !(isBuiltIn(*call, library) || library.getLibFunc(*call, known)));
    });
  });
}

/// Computes the ranges in the loop's preheader.
std::optional<Guard> prepareGuard(Loop &loop, ArrayRef<const Access *> accesses,
                                  ScalarEvolution &evolution, const DominatorTree &dominators) {
  const LoopRanges found = findLoopRanges(loop, accesses, evolution, dominators);
  if (found.covered.empty())
    return std::nullopt;
  const std::uint64_t fewestRepeats =
      (guardCost + rangeCost * found.ranges.size()) / found.covered.size();
  Instruction *place = loop.getLoopPreheader()->getTerminator();
  SCEVExpander expander(evolution, place->getDataLayout(), "range");
  // The default would add an induction variable to outer loops, only to multiply it again.
  expander.disableCanonicalMode();
  SmallVector<const SCEV *> needed{found.repeats};
  for (const LoopRange &range : found.ranges)
    needed.append({range.begin, range.size});
  if (evolution.getUnsignedRangeMax(found.repeats).ult(fewestRepeats) ||
      !all_of(needed, [&](const SCEV *value) { return expander.isSafeToExpandAt(value, place); }))
    return std::nullopt;

  Guard guard{&loop, nullptr, {}, {}, {}, {}};
  IRBuilder<> builder(place);
  for (const LoopRange &range : found.ranges) {
    Value *begin = expander.expandCodeFor(range.begin, range.begin->getType(), place);
    Value *size = expander.expandCodeFor(range.size, range.size->getType(), place);
    // The fixed ranges are tested apart from the loop's other reads, so they claim no writes.
    const unsigned unclaimed =
        (range.flags & abi::RangeWrites) != 0 ? unsigned{abi::RangeWrites} : range.flags;
    if (isa<Constant>(begin) && isa<Constant>(size))
      guard.fixedFields.append(
          {cast<Constant>(begin), cast<Constant>(size), builder.getInt64(unclaimed)});
    else
      guard.fields.append({begin, size, builder.getInt64(range.flags)});
  }
  Value *repeats = expander.expandCodeFor(found.repeats, found.repeats->getType(), place);
  guard.isLongEnough = builder.CreateICmpULT(
      builder.CreateSub(builder.CreateFreeze(repeats), builder.getInt64(fewestRepeats)),
      builder.getInt64(mostRepeats));
  for (const Access *access : accesses)
    if (!is_contained(found.covered, access))
      guard.unbounded.push_back(*access);
  if (guard.unbounded.empty())
    guard.lean = prepareLeanLoop(loop, *repeats, expander, evolution, dominators);
  return guard;
}

Value *askRuntime(IRBuilderBase &builder, Value *table, std::size_t fields) {
  return callRuntime(builder, "__parloom_ready", builder.getInt1Ty(),
                     {table, builder.getInt64(fields / 3)});
}

/// Asks about the fixed ranges once in each of the runtime's epochs. Goes on if they are ready.
void testFixedRanges(IRBuilderBase &builder, ArrayRef<Constant *> fields, BasicBlock *checked) {
  Function &function = *checked->getParent();
  const auto global = [&function](Constant *contents) {
    return new GlobalVariable(*function.getParent(), contents->getType(), false,
                              GlobalValue::PrivateLinkage, contents, "parloom.ranges");
  };
  const auto block = [&] {
    return BasicBlock::Create(function.getContext(), "", &function, checked);
  };
  Type *word = builder.getInt64Ty();
  Value *readyIn = global(Constant::getAllOnesValue(word));
  Value *epoch =
      builder.CreateLoad(word, function.getParent()->getOrInsertGlobal("__parloom_epoch", word));
  BasicBlock *asking = block();
  BasicBlock *noting = block();
  BasicBlock *ready = block();
  builder.CreateCondBr(builder.CreateICmpEQ(builder.CreateLoad(word, readyIn), epoch), ready,
                       asking);
  builder.SetInsertPoint(asking);
  builder.CreateCondBr(askRuntime(builder, global(ConstantStruct::getAnon(fields)), fields.size()),
                       noting, checked);
  builder.SetInsertPoint(noting);
  builder.CreateStore(epoch, readyIn);
  builder.CreateBr(ready);
  builder.SetInsertPoint(ready);
}

void addGuard(const Guard &guard, Value *table, std::vector<Access> &accesses) {
  BasicBlock *before = guard.loop->getLoopPreheader();
  BasicBlock *checked = SplitBlock(before, before->getTerminator());
  IRBuilder<> builder(BasicBlock::Create(before->getContext(), "", before->getParent(), checked));
  BasicBlock *asking = builder.GetInsertBlock();
  if (!guard.fixedFields.empty())
    testFixedRanges(builder, guard.fixedFields, checked);
  for (const auto &[index, field] : enumerate(guard.fields))
    builder.CreateStore(field, builder.CreateConstGEP1_64(builder.getInt64Ty(), table, index));
  Value *isReady =
      guard.fields.empty() ? builder.getTrue() : askRuntime(builder, table, guard.fields.size());
  const Version version(*guard.loop);
  builder.CreateCondBr(
      isReady, guard.lean ? addLeanLoop(*guard.lean, *version.entry()) : version.entry(), checked);
  ReplaceInstWithInst(before->getTerminator(),
                      BranchInst::Create(asking, checked, guard.isLongEnough));
  for (const Access &access : guard.unbounded)
    accesses.push_back(version.copyOf(access));
}

} // namespace

void addRangeGuards(Function &function, std::vector<Access> &accesses,
                    FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  const auto &library = analyses.getResult<TargetLibraryAnalysis>(function);
  MapVector<Loop *, SmallVector<const Access *>> byLoop;
  for (const Access &access : accesses)
    if (Loop *loop = loops.getLoopFor(access.instruction->getParent());
        loop != nullptr && loop->isInnermost() && loop->getLoopPreheader() != nullptr &&
        loop->getLoopLatch() != nullptr)
      byLoop[loop].push_back(&access);

  std::vector<Guard> guards;
  std::size_t mostFields = 0;
  for (const auto &[loop, inside] : byLoop)
    if (!callsOut(*loop, library))
      if (std::optional<Guard> guard = prepareGuard(*loop, inside, evolution, dominators)) {
        mostFields = std::max(mostFields, guard->fields.size());
        guards.push_back(std::move(*guard));
      }
  if (guards.empty())
    return;
  IRBuilder<> builder(&function.front(), function.front().begin());
  Value *table = builder.CreateAlloca(ArrayType::get(builder.getInt64Ty(), mostFields));
  for (const Guard &guard : guards)
    addGuard(guard, table, accesses);
}

} // namespace parloom
