#include "toolchain/transform/loops/results.h"

#include "toolchain/ir/runtime_calls.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

/// All other operations give the same result however often the initial value takes part.
Constant *identityOf(const Instruction &operation) {
  const unsigned opcode = operation.getOpcode();
  if (is_contained({Instruction::Add, Instruction::Sub, Instruction::Xor}, opcode))
    return Constant::getNullValue(operation.getType());
  return opcode == Instruction::Mul ? ConstantInt::get(operation.getType(), 1) : nullptr;
}

Value *combine(IRBuilder<> &builder, const Instruction &operation, Value *earlier, Value *later) {
  if (const auto *call = dyn_cast<IntrinsicInst>(&operation))
    return builder.CreateBinaryIntrinsic(call->getIntrinsicID(), earlier, later);
  const auto opcode = static_cast<Instruction::BinaryOps>(operation.getOpcode());
  return builder.CreateBinOp(opcode == Instruction::Sub ? Instruction::Add : opcode, earlier,
                             later);
}

} // namespace

Results::Results(LoopCopy &copy, const CarriedValues &carried, const PieceValues &piece,
                 Instruction *done)
    : host(copy.function()), carried(carried), latch(copy.loop().getLoopLatch()) {
  SmallVector<Use *> usesAfter;
  for (Instruction *instruction : copy.instructions())
    for (Use &use : instruction->uses())
      if (copy.isOutside(use.getUser())) {
        usesAfter.push_back(&use);
        fields.insert(instruction);
      }

  IRBuilder<> builder(copy.entry->getTerminator());
  for (const CarriedValue &value : carried.merged) {
    if (!value.web.contains(dyn_cast<Instruction>(handedOn(value.phi))))
      continue;
    fields.insert(handedOn(value.phi));
    // Under a strict test, a piece that kept the initial value cannot win anyway.
    if (value.kind == CarriedValue::LastAssigned ||
        (value.kind == CarriedValue::Extreme && !CmpInst::isStrictPredicate(value.beats)))
      fields.insert(isAssigned[value.phi] = trackAssignments(value));
    if (value.kind != CarriedValue::Reduction)
      continue;
    // A piece's own sum may overflow where the whole does not.
    for (Instruction *member : value.web)
      member->dropPoisonGeneratingAnnotations();
    if (Constant *identity = identityOf(*value.operation))
      value.phi->setIncomingValueForBlock(
          copy.entry,
          builder.CreateSelect(builder.CreateIsNull(piece.begin),
                               value.phi->getIncomingValueForBlock(copy.entry), identity));
  }

  // Packed, since the runtime promises no more than an alignment of 16.
  record = StructType::get(
      host.getContext(),
      to_vector(map_range(fields, [](Value *field) { return field->getType(); })), true);
  merged = new AllocaInst(record, 0, nullptr, Align(16), "", host.front().begin());
  builder.SetInsertPoint(done);
  for (const auto [index, field] : enumerate(fields))
    if (!carried.ordered.contains(dyn_cast<Instruction>(field)))
      builder.CreateAlignedStore(field, builder.CreateStructGEP(record, piece.result, index),
                                 Align(1));
  builder.SetInsertPoint(&copy.exit->front());
  for (Use *use : usesAfter)
    *use = builder.CreateAlignedLoad(
        use->get()->getType(), builder.CreateStructGEP(record, merged, fieldOf(*use)), Align(1));
}

unsigned Results::fieldOf(Value *value) const { return find(fields, value) - fields.begin(); }

Value *Results::handedOn(const PHINode *phi) const { return phi->getIncomingValueForBlock(latch); }

Value *Results::trackAssignments(const CarriedValue &value) {
  ConstantInt *yes = ConstantInt::getTrue(host.getContext());
  DenseMap<Value *, Instruction *> shadows;
  for (Instruction *member : value.web) {
    Instruction *shadow = shadows[member] = member->clone();
    shadow->dropPoisonGeneratingAnnotations();
    shadow->clearSubclassOptionalData();
    shadow->mutateType(yes->getType());
    shadow->insertBefore(member);
  }
  for (const auto &[member, shadow] : shadows)
    for (Use &operand : drop_begin(shadow->operands(), isa<SelectInst>(shadow) ? 1 : 0))
      operand = shadows.contains(operand) ? static_cast<Value *>(shadows.lookup(operand)) : yes;
  auto *start = cast<PHINode>(shadows.lookup(value.phi));
  start->setIncomingValue(start->getIncomingBlock(0) == latch ? 1 : 0,
                          ConstantInt::getFalse(host.getContext()));
  return shadows.lookup(handedOn(value.phi));
}

Value *Results::takesLater(IRBuilder<> &builder, const CarriedValue &value,
                           function_ref<Value *(unsigned, Value *)> load) const {
  const PHINode *deciding = value.leader != nullptr ? value.leader : value.phi;
  Value *flag = isAssigned.lookup(deciding);
  Value *assigned = flag != nullptr ? load(1, flag) : builder.getTrue();
  if (value.kind == CarriedValue::LastAssigned)
    return assigned;
  return builder.CreateLogicalAnd(
      assigned,
      builder.CreateCmp(value.beats, load(1, handedOn(deciding)), load(0, handedOn(deciding))));
}

Function *Results::buildMerge() const {
  if (fields.empty())
    return nullptr;
  IRBuilder<> builder(host.getContext());
  Function *merge = createLike(
      host, FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getPtrTy()}, false),
      host.getName() + ".merge");
  builder.SetInsertPoint(BasicBlock::Create(host.getContext(), "", merge));
  const auto placeOf = [&](unsigned side, Value *field) {
    return builder.CreateStructGEP(record, merge->getArg(side), fieldOf(field));
  };
  const auto load = [&](unsigned side, Value *field) -> Value * {
    return builder.CreateAlignedLoad(field->getType(), placeOf(side, field), Align(1));
  };
  MapVector<Value *, Value *> outcomes;
  for (const CarriedValue &value : carried.merged) {
    Value *field = handedOn(value.phi);
    if (!value.web.contains(dyn_cast<Instruction>(field)))
      continue;
    outcomes[field] = value.kind == CarriedValue::Reduction
                          ? combine(builder, *value.operation, load(0, field), load(1, field))
                          : builder.CreateSelect(takesLater(builder, value, load), load(1, field),
                                                 load(0, field));
  }
  // The rest come from the last iteration.
  for (Value *field : fields)
    if (!outcomes.contains(field))
      outcomes[field] = load(1, field);
  for (const auto &[field, outcome] : outcomes)
    builder.CreateAlignedStore(outcome, placeOf(0, field), Align(1));
  builder.CreateRetVoid();
  return merge;
}

} // namespace parloom
