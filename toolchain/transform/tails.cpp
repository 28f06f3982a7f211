#include "toolchain/transform/tails.h"

#include "toolchain/analysis/sites.h"
#include "toolchain/ir/runtime_calls.h"
#include "toolchain/transform/tail_sites.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace parloom {
namespace {

using Blocks = SetVector<BasicBlock *>;

class Outliner {
public:
  Outliner(Function &function, TailInstructions tail, Value *frame, FrameLayout &layout)
      : layout(layout), function(function), frame(frame), tail(std::move(tail)) {}

  std::vector<Function *> run() {
    for (Instruction *instruction : to_vector(tail))
      if (auto *invoke = dyn_cast<InvokeInst>(instruction)) {
        // A tail that throws gives up its record, so it needs no handler.
        tail.remove(invoke);
        tail.insert(changeToCall(invoke));
      }
    dropUnreachableBlocks();
    SplitAllCriticalEdges(function);
    for (Instruction *instruction : to_vector(tail))
      if (auto *phi = dyn_cast<PHINode>(instruction))
        demote(*phi);
    for (BasicBlock *block : to_vector(make_pointer_range(function)))
      isolateRuns(block);
    findPieces();
    SmallVector<Value *> values(make_pointer_range(function.args()));
    append_range(values, make_pointer_range(instructions(function)));
    for (Value *value : values)
      if (value != frame)
        passThroughFrame(*value);
    std::vector<Function *> functions;
    functions.reserve(pieces.size());
    for (const Blocks &piece : pieces)
      functions.push_back(outline(piece));
    return functions;
  }

private:
  void dropUnreachableBlocks() {
    const SmallVector<WeakVH> members(tail.begin(), tail.end());
    EliminateUnreachableBlocks(function, nullptr, true);
    tail.clear();
    for (Value *member : members)
      if (member != nullptr)
        tail.insert(cast<Instruction>(member));
  }

  /// Keeps the phi in a slot, so that the body between two pieces never holds its value.
  void demote(PHINode &phi) {
    tail.remove(&phi);
    const auto isInvoke = [](BasicBlock *block) { return isa<InvokeInst>(block->getTerminator()); };
    if (any_of(phi.blocks(), isInvoke))
      return;
    const std::uint64_t slot = layout.addSlot(phi.getType(), *function.getParent());
    for (const auto &[value, block] : zip(phi.incoming_values(), phi.blocks())) {
      IRBuilder<> builder(block->getTerminator());
      tail.insert(FrameLayout::store(builder, frame, slot, value));
    }
    IRBuilder<> builder(phi.getParent(), phi.getParent()->getFirstInsertionPt());
    LoadInst *load = FrameLayout::load(builder, frame, slot, phi.getType());
    tail.insert(load);
    phi.replaceAllUsesWith(load);
    phi.eraseFromParent();
  }

  [[nodiscard]] bool isBody(Instruction &instruction) const {
    return !tail.contains(&instruction) && (isSite(instruction) || isPinned(instruction));
  }

  /// Splits the block so that each part has tail or body instructions, but not both.
  void isolateRuns(BasicBlock *block) {
    SmallVector<Instruction *> cuts;
    Instruction *lastOfRun = nullptr;
    for (Instruction &instruction : *block) {
      if (tail.contains(&instruction)) {
        if (lastOfRun == nullptr)
          cuts.push_back(&instruction);
        lastOfRun = &instruction;
      } else if (lastOfRun != nullptr && (isBody(instruction) || instruction.isTerminator())) {
        cuts.push_back(lastOfRun->getNextNode());
        lastOfRun = nullptr;
      }
    }
    for (Instruction *cut : cuts)
      SplitBlock(cut->getParent(), cut);
  }

  /// The largest set of blocks without body instructions that is entered only at `entry`.
  [[nodiscard]] Blocks growPiece(BasicBlock *entry) const {
    Blocks piece;
    piece.insert(entry);
    for (std::size_t i = 0; i < piece.size(); ++i)
      for (BasicBlock *next : successors(piece[i]))
        if (!pieceOf.contains(next) && none_of(*next, [this](auto &own) { return isBody(own); }))
          piece.insert(next);
    for (std::size_t before = 0; before != piece.size();) {
      before = piece.size();
      for (BasicBlock *block : to_vector(drop_begin(piece)))
        if (any_of(predecessors(block), [&](BasicBlock *from) { return !piece.contains(from); }))
          piece.remove(block);
    }
    return piece;
  }

  void findPieces() {
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
      if (pieceOf.contains(block) || !tail.contains(&block->front()))
        continue;
      // The first block holds only a jump, and will hold the call.
      BasicBlock *entry = SplitBlock(block, &block->front());
      Blocks piece = growPiece(entry);
      // The program must leave a piece as the helper did, so edges to one place become one edge.
      for (BasicBlock *target : exitsOf(piece)) {
        Blocks sources;
        for (BasicBlock *from : predecessors(target))
          if (piece.contains(from))
            sources.insert(from);
        piece.insert(SplitBlockPredecessors(target, sources.getArrayRef(), ""));
      }
      pieces.push_back(piece);
      for (BasicBlock *member : piece)
        pieceOf[member] = pieces.size();
    }
  }

  static Blocks exitsOf(const Blocks &piece) {
    Blocks exits;
    for (BasicBlock *block : piece)
      for (BasicBlock *target : successors(block))
        if (!piece.contains(target))
          exits.insert(target);
    return exits;
  }

  [[nodiscard]] BasicBlock *callBlockOf(std::size_t piece) const {
    return pieces[piece - 1].front()->getSinglePredecessor();
  }

  /// Where the body's or the piece's code reads the use's value.
  static Instruction *placeOf(const Use &use, bool isLeavingPiece) {
    auto *user = cast<Instruction>(use.getUser());
    auto *phi = dyn_cast<PHINode>(user);
    if (phi == nullptr)
      return user;
    BasicBlock *from = phi->getIncomingBlock(use);
    if (isLeavingPiece)
      from = SplitBlock(from, from->getTerminator());
    return from->getTerminator();
  }

  static Instruction *placeAfter(Instruction &value) {
    return isa<PHINode>(value) ? value.getParent()->getFirstNonPHI() : value.getNextNode();
  }

  /// The program gets only the bytes that the helper's run of a piece touches. Its own run may
  /// take another path, so a piece loads all of its inputs first.
  Value *passToPiece(Value &value, std::uint64_t slot, std::size_t piece) {
    IRBuilder<> builder(callBlockOf(piece)->getTerminator());
    FrameLayout::store(builder, frame, slot, &value);
    builder.SetInsertPoint(&pieces[piece - 1].front()->front());
    LoadInst *input = FrameLayout::load(builder, frame, slot, value.getType());
    input->setVolatile(true);
    return input;
  }

  /// Redirects the value's uses in other functions-to-be.
  void passThroughFrame(Value &value) {
    auto *source = dyn_cast<Instruction>(&value);
    const std::size_t home = source != nullptr ? pieceOf.lookup(source->getParent()) : 0;
    std::optional<std::uint64_t> slot;
    bool isStored = false;
    SmallDenseMap<std::size_t, Value *> inputs;
    for (Use *use : to_vector(make_pointer_range(value.uses()))) {
      auto *user = cast<Instruction>(use->getUser());
      const std::size_t away = pieceOf.lookup(user->getParent());
      if (away == home)
        continue;
      const auto *phi = dyn_cast<PHINode>(user);
      IRBuilder<> reader(
          placeOf(*use, phi != nullptr && pieceOf.lookup(phi->getIncomingBlock(*use)) != away));
      if (Value *again = source != nullptr ? repeat(*source, reader) : nullptr) {
        use->set(again);
        continue;
      }
      if (!slot)
        slot = layout.addSlot(value.getType(), *function.getParent());
      if (home == 0) {
        Value *&input = inputs[away];
        use->set(input = input != nullptr ? input : passToPiece(value, *slot, away));
        continue;
      }
      if (!std::exchange(isStored, true)) {
        IRBuilder<> writer(placeAfter(*source));
        FrameLayout::store(writer, frame, *slot, &value);
      }
      use->set(FrameLayout::load(reader, frame, *slot, value.getType()));
    }
  }

  /// A copy of a slot's address or of an invariant, which need not be passed. Otherwise null.
  Value *repeat(Instruction &value, IRBuilderBase &builder) const {
    if (isa<GetElementPtrInst>(value) && value.getOperand(0) == frame)
      return builder.Insert(value.clone());
    if (!value.hasMetadata(invariantMark))
      return nullptr;
    Instruction *copy = value.clone();
    copy->setOperand(0, builder.Insert(cast<Instruction>(value.getOperand(0))->clone()));
    return builder.Insert(copy);
  }

  Function *outline(const Blocks &piece) {
    IRBuilder<> builder(function.getContext());
    Function *outlined =
        createLike(function, FunctionType::get(builder.getInt32Ty(), {frame->getType()}, false),
                   function.getName() + ".tail");
    BasicBlock *caller = piece.front()->getSinglePredecessor();
    caller->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(caller);
    SwitchInst *jump = builder.CreateSwitch(
        callRuntime(builder, tailEntry, builder.getInt32Ty(), {outlined, frame}), nullptr);
    unsigned ways = 0;
    for (BasicBlock *block : piece) {
      outlined->splice(outlined->end(), &function, block->getIterator());
      BasicBlock *target = block->getSingleSuccessor();
      if (target == nullptr || piece.contains(target))
        continue;
      target->replacePhiUsesWith(block, caller);
      ConstantInt *way = builder.getInt32(ways++);
      if (way->isZero())
        jump->setDefaultDest(target);
      else
        jump->addCase(way, target);
      ReplaceInstWithInst(block->getTerminator(), ReturnInst::Create(function.getContext(), way));
    }
    frame->replaceUsesWithIf(outlined->getArg(0), [outlined](Use &use) {
      return cast<Instruction>(use.getUser())->getFunction() == outlined;
    });
    return outlined;
  }

  FrameLayout &layout;
  Function &function;
  Value *frame;
  TailInstructions tail;
  std::vector<Blocks> pieces;
  /// Counts from 1. The body is 0.
  DenseMap<const BasicBlock *, std::size_t> pieceOf;
};

/// Returns what now stands for the variable.
CallInst *shareLocal(AllocaInst &variable, Instruction *before) {
  IRBuilder<> builder(before);
  CallInst *shared = callRuntime(builder, sharedLocalEntry, builder.getPtrTy(), {&variable});
  variable.replaceUsesWithIf(shared, [shared](Use &use) { return use.getUser() != shared; });
  return shared;
}

} // namespace

std::vector<Function *> outlineTails(Step &step, const SiteSet &sites) {
  Function &function = *step.function;
  return Outliner(function, findTail(function, sites), function.getArg(0), step.frame).run();
}

std::vector<Function *> outlineTails(Function &copy, const SiteSet &sites) {
  for (Instruction &instruction : make_early_inc_range(instructions(copy)))
    if (instruction.isLifetimeStartOrEnd())
      instruction.eraseFromParent();
  TailInstructions tail = findTail(copy, sites);

  BasicBlock &entry = copy.getEntryBlock();
  Type *byte = Type::getInt8Ty(copy.getContext());
  AllocaInst *frame = IRBuilder<>(&entry, entry.begin()).CreateAlloca(byte);
  frame->setAlignment(Align(FrameLayout::alignment));
  Instruction *first = &*entry.getFirstNonPHIOrDbgOrAlloca();
  CallInst *sharedFrame = shareLocal(*frame, first);
  for (Instruction *instruction : to_vector(make_pointer_range(entry)))
    if (auto *variable = dyn_cast<AllocaInst>(instruction);
        variable != nullptr && variable != frame && variable->isStaticAlloca())
      shareLocal(*variable, variable->comesBefore(first) ? first : variable->getNextNode());

  FrameLayout layout;
  std::vector<Function *> pieces = Outliner(copy, std::move(tail), sharedFrame, layout).run();
  frame->setAllocatedType(ArrayType::get(byte, layout.size()));
  return pieces;
}

} // namespace parloom
