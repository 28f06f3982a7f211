#include "toolchain/analysis/memory_names.h"

#include "toolchain/ir/symbols.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace parloom {

std::string keyOfGlobal(const GlobalValue &global, const std::string &unit) {
  const std::string symbol = symbolOf(global);
  return global.hasLocalLinkage() ? unit + ":" + symbol : symbol;
}

Locations MemoryNames::of(const Value &pointer, unsigned loadsBehind) {
  if (!pointer.getType()->isPointerTy())
    return {"?"};
  SmallVector<const Value *> objects;
  getUnderlyingObjects(&pointer, objects);
  std::int64_t offset = 0;
  const Value *base = GetPointerBaseWithConstantOffset(&pointer, offset, layout);
  Locations names;
  for (const Value *object : objects) {
    // The layout of a local object is no concern of other functions.
    const bool isField = object == base && offset != 0 && !isa<AllocaInst>(object);
    for (const std::string &name : ofObject(*object, loadsBehind))
      names.insert(extendLocation(name, isField ? "+" + std::to_string(offset) : ""));
  }
  return names;
}

Locations MemoryNames::ofObject(const Value &object, unsigned loadsBehind) {
  constexpr unsigned mostLoads = 3;
  if (const auto *parameter = dyn_cast<Argument>(&object))
    return {"%" + std::to_string(parameter->getArgNo())};
  if (const auto *variable = dyn_cast<GlobalVariable>(&object); variable && !variable->isConstant())
    return {"@" + keyOfGlobal(*variable, unit)};
  if (isa<Constant>(object))
    return {};
  if (isa<AllocaInst>(object) || isNoAliasCall(&object))
    return {"$" + std::to_string(locals.try_emplace(&object, locals.size()).first->second)};
  if (const auto *call = dyn_cast<CallBase>(&object); call && call->getCalledFunction() != nullptr)
    return {"@" + keyOfGlobal(*call->getCalledFunction(), unit) + "()"};
  const auto *load = dyn_cast<LoadInst>(&object);
  if (load == nullptr)
    return {"?"};
  Locations names;
  // The search around a list ends here, and has met the list's start on its way.
  if (loadsBehind < mostLoads)
    for (const std::string &holder : of(*load->getPointerOperand(), loadsBehind + 1))
      names.insert(extendLocation(holder, "*"));
  return names;
}

} // namespace parloom
