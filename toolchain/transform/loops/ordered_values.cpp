#include "toolchain/transform/loops/ordered_values.h"

#include "toolchain/ir/runtime_calls.h"

using namespace llvm;

namespace parloom {
namespace {

/// What the ordered part takes from the rest. The few values that never change are logged too.
SetVector<Value *> operandsOf(const Web &ordered) {
  SetVector<Value *> operands;
  for (Instruction *member : ordered)
    for (Value *operand : member->operand_values())
      if (!isa<Constant>(operand) && !ordered.contains(dyn_cast<Instruction>(operand)))
        operands.insert(operand);
  return operands;
}

} // namespace

OrderedPart takeOutOrdered(LoopCopy &copy, const Web &ordered, const Results &results,
                           Value *iteration, Value *log) {
  if (ordered.empty())
    return {};
  Function &host = copy.function();
  BasicBlock *latch = copy.loop().getLoopLatch();
  const SetVector<Value *> operands = operandsOf(ordered);
  IRBuilder<> builder(latch->getTerminator());
  auto types = to_vector(map_range(operands, [](Value *value) { return value->getType(); }));
  if (types.empty())
    types.push_back(builder.getInt8Ty());
  StructType *entry = StructType::get(host.getContext(), types, true);
  const auto placeOf = [&](Value *base, Value *index, Value *operand) {
    return builder.CreateGEP(entry, base,
                             {index, builder.getInt32(find(operands, operand) - operands.begin())});
  };
  for (Value *operand : operands)
    builder.CreateAlignedStore(operand, placeOf(log, iteration, operand), Align(1));

  Type *pointer = builder.getPtrTy();
  Function *replay =
      createLike(host,
                 FunctionType::get(builder.getVoidTy(),
                                   {pointer, pointer, builder.getInt64Ty(), pointer}, false),
                 host.getName() + ".ordered");
  const auto newBlock = [&] { return BasicBlock::Create(host.getContext(), "", replay); };
  BasicBlock *start = newBlock();
  BasicBlock *body = newBlock();
  BasicBlock *end = newBlock();
  builder.SetCurrentDebugLocation({});
  const auto logged = [&](Value *index, Value *operand) -> Value * {
    return isa<Constant>(operand)
               ? operand
               : builder.CreateAlignedLoad(operand->getType(),
                                           placeOf(replay->getArg(1), index, operand), Align(1));
  };

  builder.SetInsertPoint(body);
  PHINode *index = builder.CreatePHI(builder.getInt64Ty(), 2);
  DenseMap<Value *, Instruction *> copies;
  const auto replayed = [&](Value *value) -> Value * {
    return copies.contains(value) ? copies.lookup(value) : logged(index, value);
  };
  for (Instruction *member : ordered) {
    if (isa<PHINode>(member)) {
      copies[member] = builder.CreatePHI(member->getType(), 2);
      continue;
    }
    Instruction *again = member->clone();
    for (Use &operand : again->operands())
      operand = replayed(operand);
    again->setDebugLoc({});
    copies[member] = builder.Insert(again);
  }
  for (Instruction *member : ordered) {
    if (auto *phi = dyn_cast<PHINode>(member)) {
      builder.SetInsertPoint(body);
      cast<PHINode>(copies[phi])->addIncoming(replayed(phi->getIncomingValueForBlock(latch)), body);
      builder.SetInsertPoint(start);
      cast<PHINode>(copies[phi])
          ->addIncoming(logged(builder.getInt64(0), phi->getIncomingValueForBlock(copy.entry)),
                        start);
    }
    builder.SetInsertPoint(end);
    if (const unsigned field = results.fieldOf(member); field < results.type()->getNumElements())
      builder.CreateAlignedStore(copies[member],
                                 builder.CreateStructGEP(results.type(), replay->getArg(3), field),
                                 Align(1));
  }
  builder.CreateRetVoid();
  builder.SetInsertPoint(start);
  builder.CreateBr(body);
  builder.SetInsertPoint(body);
  Value *next = builder.CreateAdd(index, builder.getInt64(1));
  index->addIncoming(builder.getInt64(0), start);
  index->addIncoming(next, body);
  builder.CreateCondBr(builder.CreateICmpEQ(next, replay->getArg(2)), end, body);

  for (Instruction *member : ordered)
    member->replaceAllUsesWith(PoisonValue::get(member->getType()));
  for (Instruction *member : ordered)
    member->eraseFromParent();
  return {replay, host.getDataLayout().getTypeAllocSize(entry)};
}

} // namespace parloom
