#include "toolchain/transform/step.h"

#include "toolchain/analysis/sites.h"
#include "toolchain/ir/runtime_calls.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace parloom {
namespace {

bool isIntrinsic(const Value &value, Intrinsic::ID id) {
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&value);
  return intrinsic != nullptr && intrinsic->getIntrinsicID() == id;
}

class StepBuilder {
public:
  explicit StepBuilder(const Shape &shape)
      : shape(shape), host(*shape.entering->getFunction()), dominators(host),
        builder(host.getContext()) {}

  Step build() && {
    Type *number = builder.getInt32Ty();
    step.function = createLike(host, FunctionType::get(number, {builder.getPtrTy(), number}, false),
                               host.getName() + ".step");
    builder.SetInsertPoint(newBlock());
    entry = builder.CreateSwitch(step.function->getArg(1), nullptr);
    for (const auto &[index, copied] : enumerate(shape.segments)) {
      BasicBlock *start = copySegment(copied, index);
      if (index == 0)
        entry->setDefaultDest(start);
      else
        entry->addCase(builder.getInt32(index), start);
    }
    EliminateUnreachableBlocks(*step.function, nullptr, true);
    sinkCarriedLoads();
    return std::move(step);
  }

private:
  BasicBlock *newBlock() { return BasicBlock::Create(host.getContext(), "", step.function); }

  LoadInst *loadSlot(Value *value, Instruction *before) {
    IRBuilder<> place(before);
    LoadInst *load =
        FrameLayout::load(place, step.function->getArg(0),
                          step.frame.slotOf(value, *host.getParent()), value->getType());
    step.slotValues[load] = value;
    return load;
  }

  void storeSlot(Value *value, Value *contents) {
    step.slotValues[FrameLayout::store(builder, step.function->getArg(0),
                                       step.frame.slotOf(value, *host.getParent()), contents)] =
        value;
  }

  /// What stands for one of the host's values in the current segment.
  Value *copyOf(Value *value) {
    if (Value *copy = copies.lookup(value))
      return copy;
    if (!isa<Instruction, Argument>(value))
      return value;
    LoadInst *&load = slotLoads[value];
    if (load == nullptr) {
      load = loadSlot(value, entry);
      if (!shape.contains(value))
        load->setMetadata(invariantMark, MDNode::get(host.getContext(), {}));
    }
    return load;
  }

  [[nodiscard]] bool isInSegment(const Value *value) const {
    const auto *instruction = dyn_cast<Instruction>(value);
    return instruction != nullptr &&
           segment->blocks.contains(const_cast<BasicBlock *>(instruction->getParent()));
  }

  /// Whether the instruction means something else on a stack other than the host's.
  [[nodiscard]] bool needsHostStack(const Instruction &instruction) const {
    if (isIntrinsic(instruction, Intrinsic::stackrestore))
      return !copies.contains(instruction.getOperand(0));
    if (isIntrinsic(instruction, Intrinsic::stacksave))
      return is_contained(outputs, &instruction) ||
             any_of(instruction.users(), IsaPred<PHINode, StoreInst>);
    if (!isa<AllocaInst>(instruction))
      return isIntrinsic(instruction, Intrinsic::vastart);
    // An array that the segment releases on every path through it dies with the segment.
    return is_contained(outputs, &instruction) ||
           none_of(instruction.getParent()->instructionsWithoutDebug(), [&](const auto &save) {
             return isIntrinsic(save, Intrinsic::stacksave) && save.comesBefore(&instruction) &&
                    any_of(save.users(), [this](const User *user) { return isInSegment(user); });
           });
  }

  BasicBlock *copySegment(const Segment &copied, std::size_t index) {
    segment = &copied;
    copies.clear();
    outputs.clear();
    SmallVector<Instruction *> made;
    for (BasicBlock *block : segment->blocks) {
      builder.SetInsertPoint(cast<BasicBlock>(copies[block] = newBlock()));
      for (Instruction &original : *block) {
        const bool isCarried = isa<PHINode>(original) && block == segment->start();
        if (isCarried || original.isLifetimeStartOrEnd() || original.isDebugOrPseudoInst())
          continue;
        if (any_of(original.users(), [this](User *user) { return !isInSegment(user); }))
          outputs.push_back(&original);
        if (needsHostStack(original))
          callStop(builder, "changes its function's stack");
        made.push_back(builder.Insert(original.clone()));
        copies[&original] = made.back();
        step.originals[made.back()] = &original;
      }
    }
    for (Instruction *copy : made) {
      for (Use &operand : copy->operands())
        operand = copyOf(operand);
      if (auto *phi = dyn_cast<PHINode>(copy))
        for (unsigned i = phi->getNumIncomingValues(); i-- > 0;) {
          if (Value *block = copies.lookup(phi->getIncomingBlock(i)))
            phi->setIncomingBlock(i, cast<BasicBlock>(block));
          else
            phi->removeIncomingValue(i, false);
        }
    }
    for (BasicBlock *block : segment->blocks)
      endEdges(*block->getTerminator(), index);
    return cast<BasicBlock>(copies[segment->start()]);
  }

  /// Makes the terminator's copy return where the original leaves the segment.
  void endEdges(Instruction &original, std::size_t index) {
    auto *copy = cast<Instruction>(copies[&original]);
    for (unsigned i = 0; i < original.getNumSuccessors(); ++i) {
      BasicBlock *target = original.getSuccessor(i);
      if (target != segment->next && segment->blocks.contains(target))
        continue;
      builder.SetInsertPoint(newBlock());
      copy->setSuccessor(i, builder.GetInsertBlock());
      if (target->isEHPad()) {
        // An exception that leaves the region finds no handler in a helper, and so stops it.
        builder.CreateUnreachable();
        step.originals.erase(copy);
        CallInst *call = changeToCall(cast<InvokeInst>(copy));
        step.originals[call] = &original;
        copies[&original] = call;
        return;
      }
      builder.SetCurrentDebugLocation(original.getDebugLoc());
      storeResults(original, target);
      builder.SetCurrentDebugLocation({});
      returnFrom({&original, i}, index);
    }
  }

  void storeResults(Instruction &terminator, BasicBlock *target) {
    if (target == segment->start()) {
      for (PHINode &phi : target->phis())
        if (Value *next = phi.getIncomingValueForBlock(terminator.getParent()); next != &phi)
          storeSlot(&phi, copyOf(next));
      return;
    }
    // In a rotated loop, what precedes the checkpoint in the host follows it in the step.
    const auto followsStart = [this](const Instruction *own) {
      return dominators.dominates(segment->start(), own->getParent());
    };
    for (Instruction *output : outputs)
      if (output == &terminator || (dominators.dominates(output, &terminator) &&
                                    followsStart(output) == followsStart(&terminator)))
        storeSlot(output, copyOf(output));
  }

  void returnFrom(Way way, std::size_t index) {
    const std::size_t checkpoints = shape.segments.size();
    if (way.branch->getSuccessor(way.successor) == segment->next) {
      builder.CreateRet(builder.getInt32((index + 1) % checkpoints));
      return;
    }
    const auto exit = find_if(shape.exits, [way](Way other) {
      return other.branch == way.branch && other.successor == way.successor;
    });
    Instruction *leave =
        builder.CreateRet(builder.getInt32(checkpoints + (exit - shape.exits.begin())));
    if (segment->next != nullptr)
      leave->setMetadata(exitMark, MDNode::get(host.getContext(), {}));
  }

  /// The last place before the use that is outside inner loops, and ahead of stores to slots.
  static Instruction *placeFor(const Use &use, const LoopInfo &loops) {
    auto *user = cast<Instruction>(use.getUser());
    if (auto *phi = dyn_cast<PHINode>(user))
      user = phi->getIncomingBlock(use)->getTerminator();
    if (const Loop *loop = loops.getLoopFor(user->getParent())) {
      BasicBlock *before = loop->getOutermostLoop()->getLoopPredecessor();
      return (before != nullptr ? before : &user->getFunction()->front())->getTerminator();
    }
    if (isa<ReturnInst>(user->getParent()->getTerminator()))
      return &user->getParent()->front();
    return user;
  }

  void sinkCarriedLoads() {
    SplitAllCriticalEdges(*step.function);
    const LoopInfo loops{DominatorTree(*step.function)};
    for (const auto &[value, load] : slotLoads) {
      if (load->hasMetadata(invariantMark))
        continue;
      DenseMap<Instruction *, Value *> loadsBefore;
      for (Use &use : make_early_inc_range(load->uses())) {
        Instruction *place = placeFor(use, loops);
        Value *&sunk = loadsBefore[place];
        if (sunk == nullptr)
          sunk = loadSlot(value, place);
        use = sunk;
      }
      step.slotValues.erase(load);
      load->eraseFromParent();
    }
  }

  const Shape &shape;
  Function &host;
  const DominatorTree dominators;
  IRBuilder<> builder;
  Step step;
  SwitchInst *entry = nullptr;
  MapVector<Value *, LoadInst *> slotLoads;

  // The segment being copied.
  const Segment *segment = nullptr;
  DenseMap<const Value *, Value *> copies;
  /// Its instructions that are used outside it.
  SmallVector<Instruction *> outputs;
};

} // namespace

Step buildStep(const Shape &shape) {
  Step step = StepBuilder(shape).build();
  // The host reloads every variable of the loop, also one that only its exits use.
  for (PHINode &phi : shape.segments[0].start()->phis())
    step.frame.slotOf(&phi, *step.function->getParent());
  return step;
}

} // namespace parloom
