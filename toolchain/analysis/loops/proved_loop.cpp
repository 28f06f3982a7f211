#include "toolchain/analysis/loops/proved_loop.h"

#include "toolchain/analysis/loops/error_checks.h"
#include "toolchain/analysis/loops/fixed_places.h"
#include "toolchain/analysis/loops/hidden_counters.h"
#include "toolchain/analysis/loops/inductions.h"
#include "toolchain/analysis/loops/lagging_values.h"
#include "toolchain/analysis/loops/locals.h"
#include "toolchain/analysis/versions.h"
#include "toolchain/ir/clones.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace parloom {
namespace {

/// An ordered value logs up to a few dozen bytes for each.
constexpr std::uint64_t mostLoggedTrips = 1 << 24;

Unsafe leavesEarly(const Instruction &exit, const Wording &wording) {
  return {"early-exit", "it may leave early at " + wording.lineOf(exit)};
}

/// Their summaries must show that they return, and an iterator has no trip count until that is
/// known.
void trustOtherFiles(const LoopCopy &copy) {
  for (Instruction *instruction : copy.instructions()) {
    auto *call = dyn_cast<CallInst>(instruction);
    const Function *callee = call != nullptr ? calleeOf(*call) : nullptr;
    if (callee != nullptr && callee->isDeclaration() && !callee->isIntrinsic() &&
        expectedAt(*call) == nullptr) {
      call->setDoesNotThrow();
      call->addFnAttr(Attribute::WillReturn);
    }
  }
  copy.changed();
}

void requireOneExit(const LoopCopy &copy, const Wording &wording) {
  SmallVector<BasicBlock *> leaving;
  copy.loop().getExitingBlocks(leaving);
  for (const BasicBlock *block : leaving)
    if (block != copy.loop().getLoopLatch())
      throw leavesEarly(*block->getTerminator(), wording);
}

/// The optimizer may leave a loop by a test that was its inner loop's, such as `v.size() == 0`.
/// Such exits become marks, until it is known whether their tests change.
SmallVector<Instruction *> markSideExits(const LoopCopy &copy) {
  const Loop &loop = copy.loop();
  SmallVector<BasicBlock *> leaving;
  loop.getExitingBlocks(leaving);
  SmallVector<Instruction *> marks;
  for (BasicBlock *block : leaving)
    if (auto *branch = dyn_cast<BranchInst>(block->getTerminator());
        branch != nullptr && block != loop.getLoopLatch())
      marks.push_back(replaceByMark(*branch, !loop.contains(branch->getSuccessor(0))));
  copy.changed();
  return marks;
}

void requireNeverTaken(ArrayRef<Instruction *> sideExits, LoopCopy &copy, const Wording &wording) {
  for (Instruction *mark : sideExits) {
    if (!copy.isOutside(expectedAt(*mark)))
      throw leavesEarly(*mark, wording);
    copy.premises.push_back(expectedAt(*mark));
    mark->eraseFromParent();
  }
  copy.changed();
}

/// A second copy, in which calls can be opened. It exists only to be analyzed.
class OpenedLoop {
public:
  OpenedLoop(LoopCopy &running, const Wording &wording) : copy(running), running(running) {
    const Version version(running.loop());
    for (Instruction *instruction : running.instructions())
      twins[version.copyOf(instruction)] = instruction;
    copy.entry = version.entry();
    copy.header = copy.entry->getSingleSuccessor();
    copy.exit = BasicBlock::Create(copy.header->getContext(), "", &copy.function());
    IRBuilder<> builder(copy.exit);
    builder.CreateUnreachable();
    cast<BasicBlock>(version.copyOf(running.loop().getLoopLatch()))
        ->getTerminator()
        ->replaceSuccessorWith(running.exit, copy.exit);
    copy.guard->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(copy.guard);
    builder.CreateCondBr(builder.CreateFreeze(PoisonValue::get(builder.getInt1Ty())), running.entry,
                         copy.entry);
    copy.changed();

    calls = openCalls(copy.instructions(), wording);
    copy.locals.insert(calls.locals.begin(), calls.locals.end());
    copy.changed();
    requireOneExit(copy, wording);
    hoistFixedLoads(copy);
    joinSplitIncrements(copy);
  }

  /// Null for an instruction of a callee.
  Instruction *twinOf(const Instruction *instruction) const { return twins.lookup(instruction); }

  /// Leaves what it has put into the guard block.
  void erase() {
    running.fixedPlaces = copy.fixedPlaces;
    ReplaceInstWithInst(copy.guard->getTerminator(), BranchInst::Create(running.entry));
    EliminateUnreachableBlocks(copy.function());
    running.changed();
  }

  LoopCopy copy;
  OpenedCalls calls;

private:
  struct StaysWithKey : ValueMapConfig<const Value *> {
    enum : std::uint8_t { FollowRAUW = 0 };
  };

  LoopCopy &running;
  ValueMap<const Value *, Instruction *, StaysWithKey> twins;
};

} // namespace

void requireCountedForm(const Loop &loop) {
  const Function &function = *loop.getHeader()->getParent();
  if (function.hasOptNone())
    throw Unsafe{"unsupported", "it is compiled without optimization"};
  if (const StringRef obstacle = obstacleIn(function); !obstacle.empty())
    throw Unsafe{"unsupported", "it " + obstacle.str() + " its function"};
  const BasicBlock *latch = loop.getLoopLatch();
  if (!loop.isLoopExiting(latch) || !isa<BranchInst>(latch->getTerminator()))
    throw Unsafe{"no-trip-count", "its number of iterations is not known when it starts"};
}

ProvedLoop proveLoop(LoopCopy &copy, const Summaries &summaries, const Wording &wording) {
  markErrorChecks(copy.instructions(), copy.loop().getLoopLatch()->getTerminator());
  copy.changed();
  dropUnwindEdges(copy.instructions());
  copy.changed();
  trustOtherFiles(copy);
  const SmallVector<Instruction *> sideExits = markSideExits(copy);
  requireOneExit(copy, wording);
  findLocals(copy, wording);
  promoteFixedPlaces(copy);
  requireNeverTaken(sideExits, copy, wording);
  joinSplitIncrements(copy);
  assumeStepsAdvance(copy);
  exposeNestedCounters(copy);
  recomputeLaggingValues(copy);
  // What those have computed ahead of the loop must serve the guard too.
  copy.guard->splice(copy.guard->getTerminator()->getIterator(), copy.entry, copy.entry->begin(),
                     copy.entry->getTerminator()->getIterator());
  copy.changed();
  ProvedLoop proved{countTrips(copy), {}, {}, {}};
  if (proved.trips == nullptr)
    throw Unsafe{"no-trip-count", "its number of iterations is not known when it starts"};
  proved.carried = classifyCarriedValues(copy, wording);

  GuardTables &tables = proved.memory.tables;
  for (Value *premise : copy.premises)
    tables.requireTrue(premise, "its counters start and end as they seem to");
  if (IRBuilder<> builder(copy.guard->getTerminator()); !proved.carried.ordered.empty())
    tables.requireTrue(builder.CreateICmpULE(proved.trips, builder.getInt64(mostLoggedTrips)),
                       "it has at most " + std::to_string(mostLoggedTrips) + " iterations");

  OpenedLoop opened(copy, wording);
  proved.assumptions = opened.calls.assumptions;
  if (!proved.assumptions.empty())
    tables.add({abi::Condition::CalleesMatch, 0, 0},
               {"the functions that it calls are linked as they were analyzed", ""});
  findMemoryConditions(
      {opened.copy, [&](const Instruction *instruction) { return opened.twinOf(instruction); },
       is_contained(make_second_range(proved.assumptions), abi::Callee::Summarized), summaries,
       wording},
      proved.memory);
  opened.erase();
  for (Instruction *instruction : copy.instructions())
    if (expectedAt(*instruction) != nullptr)
      instruction->eraseFromParent();
  return proved;
}

} // namespace parloom
