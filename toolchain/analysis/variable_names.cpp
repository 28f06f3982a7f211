#include "toolchain/analysis/variable_names.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr unsigned longestChain = 4;

struct Named {
  std::string name;
  const DIType *type = nullptr;
};

const DIType *withoutAliases(const DIType *type) {
  while (const auto *derived = dyn_cast_or_null<DIDerivedType>(type)) {
    if (is_contained({dwarf::DW_TAG_pointer_type, dwarf::DW_TAG_reference_type,
                      dwarf::DW_TAG_rvalue_reference_type},
                     derived->getTag()))
      break;
    type = derived->getBaseType();
  }
  return type;
}

/// Descends into the arrays and members of `whole` that hold the bit at `offset`.
Named partAt(Named whole, std::uint64_t offset, StringRef separator) {
  while (const auto *composite = dyn_cast_or_null<DICompositeType>(withoutAliases(whole.type))) {
    if (composite->getTag() == dwarf::DW_TAG_array_type) {
      whole = {whole.name + "[]", composite->getBaseType()};
      const DIType *element = withoutAliases(whole.type);
      offset = element != nullptr && element->getSizeInBits() != 0
                   ? offset % element->getSizeInBits()
                   : 0;
      continue;
    }
    const DIDerivedType *found = nullptr;
    for (const DINode *element : composite->getElements())
      if (const auto *member = dyn_cast<DIDerivedType>(element);
          member != nullptr && member->getTag() == dwarf::DW_TAG_member &&
          !member->isStaticMember() && member->getOffsetInBits() <= offset)
        found = member;
    // A library's private members mean nothing to its user.
    if (found == nullptr || found->getName().starts_with("_"))
      return {whole.name, nullptr};
    if (!found->getName().empty()) {
      whole.name += (separator + found->getName()).str();
      separator = ".";
    }
    whole.type = found->getBaseType();
    offset -= found->getOffsetInBits();
  }
  return whole;
}

/// The outermost variable that holds the value, or with `isAddress` lives at it.
Named variableOf(Value &value, bool isAddress) {
  SmallVector<DbgVariableIntrinsic *> intrinsics;
  SmallVector<DbgVariableRecord *> records;
  findDbgUsers(intrinsics, &value, &records);
  Named best;
  for (DbgVariableRecord *record : records) {
    const DIExpression *expression = record->getExpression();
    const bool givesAddress = record->isDbgDeclare() || expression->startsWithDeref() ||
                              (record->isDbgAssign() && record->getAddress() == &value);
    if (givesAddress != isAddress || (!isAddress && expression->isComplex()) ||
        record->getVariable()->getName().starts_with("_") ||
        (!best.name.empty() && record->getDebugLoc().getInlinedAt() != nullptr))
      continue;
    best = {record->getVariable()->getName().str(), record->getVariable()->getType()};
    if (const auto fragment = expression->getFragmentInfo(); fragment && !isAddress)
      best = partAt(best, fragment->OffsetInBits, ".");
  }
  return best;
}

Named globalOf(const GlobalVariable &global) {
  SmallVector<DIGlobalVariableExpression *> descriptions;
  global.getDebugInfo(descriptions);
  if (descriptions.empty())
    return {global.getName().str()};
  const DIGlobalVariable *variable = descriptions[0]->getVariable();
  const Named whole{variable->getName().str(), variable->getType()};
  const auto fragment = descriptions[0]->getExpression()->getFragmentInfo();
  return fragment ? partAt(whole, fragment->OffsetInBits, ".") : whole;
}

Named placeOf(Value &address, const DataLayout &layout, unsigned depth);

Named valueOf(Value &value, const DataLayout &layout, unsigned depth) {
  Named named = variableOf(value, false);
  if (!named.name.empty() || depth == longestChain)
    return named;
  if (auto *load = dyn_cast<LoadInst>(&value))
    return placeOf(*load->getPointerOperand(), layout, depth + 1);
  // A variable that the optimizer keeps in a register is known by where it is stored.
  for (User *user : value.users())
    if (auto *store = dyn_cast<StoreInst>(user); store != nullptr && store->getOperand(0) == &value)
      return placeOf(*store->getPointerOperand(), layout, depth + 1);
  if (isa<PHINode, CastInst>(value))
    for (Value *source : cast<User>(value).operand_values())
      if (named.name.empty() && !isa<Constant>(source))
        named = valueOf(*source, layout, depth + 1);
  return named;
}

Named placeOf(Value &address, const DataLayout &layout, unsigned depth) {
  Value *base = &address;
  APInt offset(64, 0);
  MapVector<Value *, APInt> indices;
  while (auto *step = dyn_cast<GEPOperator>(base)) {
    step->collectOffset(layout, 64, indices, offset);
    base = step->getPointerOperand();
  }
  if (const auto *call = dyn_cast<IntrinsicInst>(base);
      call != nullptr && call->getIntrinsicID() == Intrinsic::threadlocal_address)
    base = call->getArgOperand(0);
  const std::uint64_t bits = 8 * offset.getZExtValue();
  if (const auto *global = dyn_cast<GlobalVariable>(base))
    return partAt(globalOf(*global), bits, ".");
  if (isa<Constant>(base))
    return {};
  if (const Named local = variableOf(*base, true); !local.name.empty())
    return partAt(local, bits, ".");

  const Named pointer = valueOf(*base, layout, depth);
  const auto *pointerType = dyn_cast_or_null<DIDerivedType>(withoutAliases(pointer.type));
  const DIType *target =
      pointerType != nullptr ? withoutAliases(pointerType->getBaseType()) : nullptr;
  if (pointer.name.empty())
    return {};
  if (target == nullptr || target->getSizeInBits() == 0)
    return {pointer.name + "[]"};
  if (!indices.empty() || bits >= target->getSizeInBits())
    return partAt({pointer.name + "[]", target}, bits % target->getSizeInBits(), ".");
  if (pointerType->getTag() != dwarf::DW_TAG_pointer_type)
    return partAt({pointer.name, target}, bits, ".");
  return isa<DICompositeType>(target) ? partAt({pointer.name, target}, bits, "->")
                                      : Named{"*" + pointer.name, target};
}

} // namespace

std::string nameOfValue(Value &value) {
  if (isa<Argument>(value))
    return variableOf(value, false).name;
  const auto *instruction = dyn_cast<Instruction>(&value);
  return instruction != nullptr ? valueOf(value, instruction->getDataLayout(), 0).name : "";
}

std::string nameOfPlace(Value &address, const DataLayout &layout) {
  return placeOf(address, layout, 0).name;
}

} // namespace parloom
