#include "toolchain/transform/hooks.h"

#include "toolchain/ir/runtime_calls.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr std::uint64_t tokenOffset = offsetof(abi::Frame, token);
constexpr std::uint64_t countdownOffset = offsetof(abi::Frame, countdown);

/// What must be known of a region before any hook changes the function's blocks.
struct Crossings {
  /// For each checkpoint, the values to put in the frame.
  std::vector<SmallVector<Value *>> live;
  /// The values that a record may change.
  SmallVector<Instruction *> results;
};

std::vector<Crossings> findCrossings(ArrayRef<HookedRegion> regions) {
  const DominatorTree dominators(*regions[0].shape.entering->getFunction());
  std::vector<Crossings> all;
  for (const HookedRegion &region : regions) {
    Crossings &crossings = all.emplace_back();
    const auto values = make_first_range(region.step.frame.values());
    for (const Segment &segment : region.shape.segments)
      copy_if(values, std::back_inserter(crossings.live.emplace_back()), [&](Value *value) {
        return dominators.dominates(value, segment.start()->getFirstNonPHI());
      });
    for (Value *value : values)
      if (region.shape.contains(value))
        crossings.results.push_back(cast<Instruction>(value));
  }
  return all;
}

/// A step sees no lifetime markers, so the variables that it uses may not share their bytes.
void keepVariablesApart(const HookedRegion &region) {
  SmallVector<Instruction *> markers;
  SmallPtrSet<const Value *, 8> variables;
  for (Instruction &instruction : instructions(region.shape.entering->getFunction()))
    if (instruction.isLifetimeStartOrEnd()) {
      markers.push_back(&instruction);
      if (region.shape.contains(&instruction))
        variables.insert(getUnderlyingObject(instruction.getOperand(1)));
    }
  for (Instruction *marker : markers)
    if (variables.contains(getUnderlyingObject(marker->getOperand(1))))
      marker->eraseFromParent();
}

Value *createFrame(const HookedRegion &region) {
  BasicBlock &entry = region.shape.entering->getFunction()->getEntryBlock();
  IRBuilder<> builder(&entry, entry.begin());
  AllocaInst *frame =
      builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), region.step.frame.size()));
  frame->setAlignment(Align(FrameLayout::alignment));
  builder.SetInsertPoint(region.shape.entering);
  FrameLayout::store(builder, frame, tokenOffset, builder.getInt64(0));
  FrameLayout::store(builder, frame, countdownOffset, builder.getInt64(0));
  return frame;
}

/// Counts down at the checkpoint, and at zero fills the frame and calls the runtime.
CallInst *addCheckpoint(const HookedRegion &region, Value *frame, unsigned index,
                        ArrayRef<Value *> live, StringRef entry) {
  Instruction *first = region.shape.segments[index].start()->getFirstNonPHI();
  IRBuilder<> builder(first);
  Value *left =
      builder.CreateSub(FrameLayout::load(builder, frame, countdownOffset, builder.getInt64Ty()),
                        builder.getInt64(1));
  FrameLayout::store(builder, frame, countdownOffset, left);
  builder.SetInsertPoint(insertColdPath(builder.CreateICmpSLE(left, builder.getInt64(0)), first));
  for (Value *value : live)
    FrameLayout::store(builder, frame, region.step.frame.values().lookup(value), value);
  return callRuntime(builder, entry, builder.getInt32Ty(),
                     {region.descriptor, frame, builder.getInt32(index)});
}

/// Tells the runtime that plain code takes the exit. Returns where it goes on.
BasicBlock *addExit(Way exit, Value *frame) {
  BasicBlock *from = exit.branch->getParent();
  BasicBlock *target = exit.branch->getSuccessor(exit.successor);
  BasicBlock *leave = BasicBlock::Create(from->getContext(), "", from->getParent(), target);
  exit.branch->setSuccessor(exit.successor, leave);
  for (PHINode &phi : target->phis())
    phi.setIncomingBlock(phi.getBasicBlockIndex(from), leave);
  IRBuilder<> builder(leave);
  callRuntime(builder, leaveEntry, builder.getVoidTy(),
              {frame, FrameLayout::load(builder, frame, countdownOffset, builder.getInt64Ty())});
  return SplitBlock(leave, builder.CreateBr(target));
}

using Reloads = MapVector<Instruction *, SmallVector<LoadInst *, 2>>;

void addJumps(const HookedRegion &region, const Crossings &crossings, Reloads &reloads) {
  Value *frame = createFrame(region);
  SmallVector<CallInst *> calls;
  SmallVector<BasicBlock *> targets;
  for (const auto &[index, live] : enumerate(crossings.live)) {
    calls.push_back(addCheckpoint(region, frame, index, live, reachEntry));
    targets.push_back(calls.back()->getParent()->getSingleSuccessor());
  }
  for (const Way &exit : region.shape.exits)
    targets.push_back(addExit(exit, frame));

  for (const auto &[index, call] : enumerate(calls)) {
    call->getParent()->getTerminator()->eraseFromParent();
    IRBuilder<> builder(call->getParent());
    for (Instruction *result : crossings.results)
      reloads[result].push_back(FrameLayout::load(
          builder, frame, region.step.frame.values().lookup(result), result->getType()));
    SwitchInst *jump = builder.CreateSwitch(call, targets[index]);
    for (std::size_t later = index + 1; later < targets.size(); ++later)
      jump->addCase(builder.getInt32(later), targets[later]);
  }
}

void useReloads(Instruction &value, ArrayRef<LoadInst *> loads) {
  SSAUpdater updater;
  updater.Initialize(value.getType(), value.getName());
  updater.AddAvailableValue(value.getParent(), &value);
  for (LoadInst *load : loads)
    updater.AddAvailableValue(load->getParent(), load);
  for (Use *use : to_vector(make_pointer_range(value.uses())))
    if (auto *user = cast<Instruction>(use->getUser());
        isa<PHINode>(user) || user->getParent() != value.getParent())
      updater.RewriteUse(*use);
  updater.UpdateDebugValues(&value);
}

} // namespace

Constant *describeRegion(StringRef name, const PlannedRegion &planned, Function &step,
                         Function &skip, std::size_t checkpoints) {
  IRBuilder<> builder(&step.getEntryBlock());
  Constant *fields = ConstantStruct::getAnon(
      {builder.CreateGlobalString(name), &step, &skip, builder.getInt64(checkpoints),
       builder.getInt64(planned.iterationNs), builder.getInt64(planned.trips),
       ConstantPointerNull::get(builder.getPtrTy())});
  return new GlobalVariable(*step.getParent(), fields->getType(), false,
                            GlobalValue::PrivateLinkage, fields, "parloom.region");
}

void addSpeculationHooks(ArrayRef<HookedRegion> regions) {
  for_each(regions, keepVariablesApart);
  const std::vector<Crossings> crossings = findCrossings(regions);
  Reloads reloads;
  for (const auto &[region, itsCrossings] : zip(regions, crossings))
    addJumps(region, itsCrossings, reloads);
  for (const auto &[value, loads] : reloads)
    useReloads(*value, loads);
}

void addSamplingHooks(ArrayRef<HookedRegion> regions) {
  for_each(regions, keepVariablesApart);
  const std::vector<Crossings> crossings = findCrossings(regions);
  for (const auto &[region, itsCrossings] : zip(regions, crossings))
    addCheckpoint(region, createFrame(region), 0, itsCrossings.live[0], "__parloom_sample");
}

void removeSpeculationHooks(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    const StringRef entry = runtimeEntryOf(instruction);
    if (entry == reachEntry) {
      IRBuilder<> builder(&instruction);
      FrameLayout::store(builder, instruction.getOperand(1), countdownOffset,
                         builder.getInt64(INT64_MAX));
      instruction.replaceAllUsesWith(instruction.getOperand(2));
    }
    if (entry == reachEntry || entry == leaveEntry)
      instruction.eraseFromParent();
  }
}

} // namespace parloom
