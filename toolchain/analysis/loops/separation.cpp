#include "toolchain/analysis/loops/separation.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace parloom {
namespace {

bool areDistinct(const Value *first, const Value *second) {
  // Another file may give one variable two names.
  const auto mayHaveAlias = [](const Value *object) {
    const auto *global = dyn_cast<GlobalValue>(object);
    return global != nullptr && !global->isStrongDefinitionForLinker();
  };
  if (first == second || (mayHaveAlias(first) && mayHaveAlias(second)))
    return false;
  return (isIdentifiedObject(first) && isIdentifiedObject(second)) ||
         (isa<Argument>(first) && isIdentifiedFunctionLocal(second)) ||
         (isa<Argument>(second) && isIdentifiedFunctionLocal(first));
}

} // namespace

Separation::Separation(Function &function, FunctionAnalysisManager &analyses)
    : types(analyses.getResult<TargetLibraryAnalysis>(function)) {
  types.addAAResult(analyses.getResult<TypeBasedAA>(function));
}

bool Separation::byObject(const Touch &first, const Touch &second) {
  if (first.pointer == nullptr || second.pointer == nullptr)
    return false;
  SmallVector<const Value *> ones;
  SmallVector<const Value *> others;
  getUnderlyingObjects(first.pointer, ones, nullptr, 0);
  getUnderlyingObjects(second.pointer, others, nullptr, 0);
  return all_of(ones, [&](const Value *one) {
    return all_of(others, [&](const Value *other) { return areDistinct(one, other); });
  });
}

bool Separation::byType(const Instruction &first, const Instruction &second) {
  return isa<LoadInst, StoreInst>(first) && isa<LoadInst, StoreInst>(second) &&
         types.isNoAlias(MemoryLocation::get(&first), MemoryLocation::get(&second));
}

std::uint64_t sizeOfVariable(const Value *object) {
  if (const auto *slot = dyn_cast_or_null<AllocaInst>(object))
    return slot->getAllocationSize(slot->getDataLayout()).value_or(TypeSize::getFixed(0));
  const auto *global = dyn_cast_or_null<GlobalVariable>(object);
  return global != nullptr && global->isStrongDefinitionForLinker() && !global->isThreadLocal()
             ? global->getDataLayout().getTypeAllocSize(global->getValueType()).getFixedValue()
             : 0;
}

} // namespace parloom
