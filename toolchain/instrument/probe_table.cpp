#include "toolchain/instrument/probe_table.h"

#include "runtime/profile/timing_abi.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace parloom {
namespace {

/// Ahead of every constructor that a program may have, and after every destructor.
constexpr int runtimePriority = 1;

GlobalVariable *addGlobal(Module &module, const Twine &name, Constant *contents) {
  auto *global = cast<GlobalVariable>(
      module.getOrInsertGlobal(("__parloom_probe." + name).str(), contents->getType()));
  global->setInitializer(contents);
  global->setLinkage(GlobalValue::InternalLinkage);
  global->setAlignment(Align(alignof(timing::Probe)));
  return global;
}

GlobalVariable *addZeros(Module &module, const Twine &name, std::size_t size) {
  Type *type = ArrayType::get(Type::getInt8Ty(module.getContext()), size);
  return addGlobal(module, name, Constant::getNullValue(type));
}

Constant *byteAt(GlobalVariable *global, std::size_t offset) {
  IRBuilder<> builder(global->getContext());
  return ConstantExpr::getInBoundsGetElementPtr(builder.getInt8Ty(), global,
                                                builder.getInt64(offset));
}

/// A function that passes the table to one of the runtime's entry points.
Function *addCaller(Module &module, StringRef entryPoint, GlobalVariable *table) {
  IRBuilder<> builder(module.getContext());
  Function *caller = Function::createWithDefaultAttr(FunctionType::get(builder.getVoidTy(), false),
                                                     GlobalValue::InternalLinkage, 0,
                                                     entryPoint + ".table", &module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", caller));
  builder.CreateCall(module.getOrInsertFunction(entryPoint, builder.getVoidTy(), table->getType()),
                     table);
  builder.CreateRetVoid();
  return caller;
}

} // namespace

ProbeTableBuilder::ProbeTableBuilder(Module &module, const std::vector<std::string> &regionNames,
                                     const std::vector<std::string> &functionKeys)
    : probes(addZeros(module, "counters", regionNames.size() * sizeof(timing::Probe))),
      executedBytes(addZeros(module, "executed", functionKeys.size())) {
  std::string names;
  for (const std::string &name : concat<const std::string>(regionNames, functionKeys))
    names += name + '\0';

  IRBuilder<> builder(module.getContext());
  GlobalVariable *nameBytes =
      addGlobal(module, "names", ConstantDataArray::getString(module.getContext(), names, false));
  nameBytes->setConstant(true);
  // The fields of timing::ProbeTable.
  GlobalVariable *table =
      addGlobal(module, "table",
                ConstantStruct::getAnon({probes, builder.getInt64(regionNames.size()),
                                         executedBytes, builder.getInt64(functionKeys.size()),
                                         nameBytes, builder.getInt64(names.size()),
                                         ConstantPointerNull::get(builder.getPtrTy())}));
  appendToGlobalCtors(module, addCaller(module, "__parloom_probe_load", table), runtimePriority);
  appendToGlobalDtors(module, addCaller(module, "__parloom_probe_unload", table), runtimePriority);
}

Constant *ProbeTableBuilder::probe(std::size_t index) const {
  return byteAt(probes, index * sizeof(timing::Probe));
}

Constant *ProbeTableBuilder::executed(std::size_t index) const {
  return byteAt(executedBytes, index);
}

} // namespace parloom
