// A probed region becomes
//
//   timed = --probe.countdown < 0 ? enter(&probe, frame, level) : 0;
//   ...the region...
//   if (timed) exit(&probe, timed);
//
// The calls go in first, while the loop analysis holds. The branches around them come last, and
// only save time: the runtime makes the same tests.
#include "toolchain/instrument/probe_code.h"

#include "runtime/profile/timing_abi.h"
#include "toolchain/ir/clones.h"
#include "toolchain/ir/runtime_calls.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include <cstddef>

using namespace llvm;

namespace parloom {
namespace {

Value *frameAddress(IRBuilder<> &builder) {
  return builder.CreateIntrinsic(Intrinsic::addressofreturnaddress, builder.getPtrTy(), {});
}

/// Adds to the counter at an offset in a probe, and returns its new value.
Value *addTo(IRBuilder<> &builder, Constant *probe, std::size_t offset, Value *amount) {
  Value *counter = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), probe, offset);
  Value *sum = builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), counter), amount);
  builder.CreateStore(sum, counter);
  return sum;
}

/// The number of times that the header has run since the loop was entered.
Value *countIterations(const Loop &loop) {
  BasicBlock *header = loop.getHeader();
  IRBuilder<> builder(header, header->begin());
  PHINode *before = builder.CreatePHI(builder.getInt64Ty(), 2);
  builder.SetInsertPoint(header, header->getFirstInsertionPt());
  Value *count = builder.CreateAdd(before, builder.getInt64(1));
  for (BasicBlock *source : predecessors(header))
    before->addIncoming(loop.contains(source) ? count : builder.getInt64(0), source);
  return count;
}

bool isInTailPosition(const CallBase &call) {
  if (!isa<CallInst>(call) || !call.isTailCall())
    return false;
  const Instruction *next = call.getNextNonDebugInstruction();
  if (const auto *branch = dyn_cast<BranchInst>(next); branch && branch->isUnconditional())
    next = branch->getSuccessor(0)->getFirstNonPHIOrDbgOrLifetime();
  return isa<ReturnInst>(next);
}

class ProbeEmitter {
public:
  ProbeEmitter(Function &function, const ProbeSites &sites)
      : function(function), sites(sites), dominators(function), loops(dominators),
        builder(function.getContext()) {}

  void emit(ArrayRef<ProbedRegion> regions) {
    for (const auto &[region, probe] : regions)
      if (region->header != nullptr && loops.isLoopHeader(region->header))
        probeLoop(*loops.getLoopFor(region->header), probe);
    for (const auto &[region, probe] : regions)
      if (region->call != nullptr)
        probeCall(*region->call, probe);
    markJumps();

    for (const auto &[call, exit] : tailCalls)
      keepTailCall(*call, *exit);
    if (roundsByBlock(function))
      return;
    for (const auto &[call, condition] : guards)
      guard(*call, *condition);
  }

private:
  Value *levelInside(const BasicBlock *block) {
    return builder.getInt32(loops.getLoopDepth(block) + 1);
  }

  Value *enterBefore(Instruction *position, Constant *probe) {
    builder.SetInsertPoint(position);
    Value *due = builder.CreateIsNeg(
        addTo(builder, probe, offsetof(timing::Probe, countdown), builder.getInt64(-1)));
    CallInst *enter =
        callRuntime(builder, "__parloom_probe_enter", builder.getInt32Ty(),
                    {probe, frameAddress(builder), levelInside(position->getParent())});
    enter->setOnlyAccessesInaccessibleMemOrArgMem();
    guards.emplace_back(enter, due);
    return enter;
  }

  CallInst *callExit(Constant *probe, Value *timed) {
    CallInst *exit =
        callRuntime(builder, "__parloom_probe_exit", builder.getVoidTy(), {probe, timed});
    exit->setOnlyAccessesInaccessibleMemOrArgMem();
    return exit;
  }

  void exitBefore(Instruction *position, Constant *probe, Value *timed) {
    builder.SetInsertPoint(position);
    Value *isTimed = builder.CreateIsNotNull(timed);
    guards.emplace_back(callExit(probe, timed), isTimed);
  }

  /// Blocks that only the loop's normal exits lead to.
  SmallVector<BasicBlock *> ownExits(const Loop &loop) {
    SmallVector<BasicBlock *> targets;
    SmallVector<BasicBlock *> exits;
    loop.getUniqueExitBlocks(targets);
    for (BasicBlock *target : targets) {
      const auto inside = to_vector(make_filter_range(
          predecessors(target), [&](BasicBlock *source) { return loop.contains(source); }));
      const auto hasFixedEdges = [](BasicBlock *source) {
        return isa<IndirectBrInst, CallBrInst>(source->getTerminator());
      };
      if (target->isEHPad())
        continue;
      if (inside.size() == pred_size(target))
        exits.push_back(target);
      else if (none_of(inside, hasFixedEdges))
        exits.push_back(SplitBlockPredecessors(target, inside, ".probe", &dominators, &loops));
    }
    return exits;
  }

  void probeLoop(Loop &loop, Constant *probe) {
    BasicBlock *header = loop.getHeader();
    BasicBlock *preheader = loop.getLoopPreheader();
    if (preheader == nullptr && !header->isEHPad())
      preheader = InsertPreheaderForLoop(&loop, &dominators, &loops, nullptr, false);
    if (preheader == nullptr)
      return;
    constexpr std::size_t iterations = offsetof(timing::Probe, iterations);
    // A count in a register would be lost if a callee left the loop.
    Value *count = sites.mayBeAbandoned(loop) ? nullptr : countIterations(loop);
    if (count == nullptr) {
      builder.SetInsertPoint(header, header->getFirstInsertionPt());
      addTo(builder, probe, iterations, builder.getInt64(1));
    }
    Value *timed = enterBefore(preheader->getTerminator(), probe);
    for (BasicBlock *exit : ownExits(loop)) {
      exitBefore(&*exit->getFirstInsertionPt(), probe, timed);
      if (count != nullptr)
        addTo(builder, probe, iterations, count);
    }
  }

  void probeCall(CallBase &call, Constant *probe) {
    Value *timed = enterBefore(&call, probe);
    if (auto *invoke = dyn_cast<InvokeInst>(&call)) {
      SplitCriticalEdge(invoke, 0, CriticalEdgeSplittingOptions(&dominators, &loops));
      exitBefore(&*invoke->getNormalDest()->getFirstInsertionPt(), probe, timed);
    } else if (isInTailPosition(call)) {
      builder.SetInsertPoint(call.getNextNode());
      tailCalls.emplace_back(cast<CallInst>(&call), callExit(probe, timed));
    } else {
      exitBefore(call.getNextNode(), probe, timed);
    }
  }

  void unwoundBefore(Instruction *position) {
    builder.SetInsertPoint(position);
    callRuntime(builder, "__parloom_probe_unwound", builder.getVoidTy(),
                {frameAddress(builder), levelInside(position->getParent())});
  }

  void markJumps() {
    for (BasicBlock &block : function) {
      if (ProbeSites::catches(block))
        unwoundBefore(&*block.getFirstInsertionPt());
      for (Instruction &instruction : make_early_inc_range(block)) {
        auto *call = dyn_cast<CallBase>(&instruction);
        if (call != nullptr && isa<CallInst>(call) && call->hasFnAttr(Attribute::ReturnsTwice))
          unwoundBefore(call->getNextNode());
        if (call != nullptr && ProbeSites::skipsDestructors(*call)) {
          builder.SetInsertPoint(call);
          callRuntime(builder, "__parloom_probe_flush", builder.getVoidTy(), {});
        }
      }
    }
  }

  /// A chain of tail calls may be far longer than the stack is deep, so untimed entries, which
  /// include all recursive ones, get a copy of the call with no exit after it.
  void keepTailCall(CallInst &call, CallInst &exit) {
    builder.SetInsertPoint(&call);
    Instruction *timedEnd = nullptr;
    Instruction *untimedEnd = nullptr;
    SplitBlockAndInsertIfThenElse(builder.CreateIsNotNull(exit.getArgOperand(1)), &call, &timedEnd,
                                  &untimedEnd, rarely());
    auto *timedCall = cast<CallInst>(call.clone());
    timedCall->setTailCallKind(CallInst::TCK_NoTail);
    timedCall->insertBefore(timedEnd);
    exit.moveBefore(timedEnd);
    moveAndMerge(call, untimedEnd, timedCall, timedEnd->getParent());
  }

  void guard(CallInst &call, Value &condition) {
    BasicBlock *skipping = call.getParent();
    Instruction *end = SplitBlockAndInsertIfThen(&condition, &call, false, rarely());
    moveAndMerge(call, end, builder.getInt32(0), skipping);
  }

  /// Moves a call into the arm that `end` ends. Its users get `other` by way of `otherArm`.
  void moveAndMerge(CallInst &call, Instruction *end, Value *other, BasicBlock *otherArm) {
    if (!call.use_empty()) {
      builder.SetInsertPoint(call.getParent(), call.getParent()->begin());
      PHINode *merged = builder.CreatePHI(call.getType(), 2);
      call.replaceAllUsesWith(merged);
      merged->addIncoming(&call, end->getParent());
      merged->addIncoming(other, otherArm);
    }
    call.moveBefore(end);
  }

  MDNode *rarely() { return MDBuilder(function.getContext()).createUnlikelyBranchWeights(); }

  Function &function;
  const ProbeSites &sites;
  DominatorTree dominators;
  LoopInfo loops;
  IRBuilder<> builder;
  /// Calls of the runtime, and when each is needed.
  SmallVector<std::pair<CallInst *, Value *>> guards;
  /// Probed calls in tail position, and their exits.
  SmallVector<std::pair<CallInst *, CallInst *>> tailCalls;
};

} // namespace

void emitProbes(Function &function, ArrayRef<ProbedRegion> regions, const ProbeSites &sites) {
  ProbeEmitter(function, sites).emit(regions);
}

} // namespace parloom
