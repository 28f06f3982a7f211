#include "toolchain/instrument/link_tables.h"

#include "runtime/abi.h"
#include "toolchain/ir/runtime_calls.h"
#include "toolchain/ir/symbols.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr StringLiteral exportSection = "parloom_exports";
constexpr StringLiteral importSection = "parloom_imports";

/// The abi::ImportFlags of a library function that tracked code may call.
std::optional<unsigned> catalogEntryOf(const GlobalValue &callee) {
  static const StringMap<unsigned> catalog{
#define PARLOOM_DIRECT(symbol) {#symbol, abi::CallsDirectly},
#define PARLOOM_MODEL(symbol) {#symbol, 0},
#define PARLOOM_EFFECT(symbol) {#symbol, abi::IsEffect},
#include "runtime/speculate/models/catalog.def"
  };
  const auto found = catalog.find(symbolOf(callee));
  return found != catalog.end() ? std::optional(found->second) : std::nullopt;
}

Value *loadField(IRBuilderBase &builder, Value *import, std::size_t offset) {
  return builder.CreateLoad(builder.getPtrTy(),
                            builder.CreateConstGEP1_64(builder.getInt8Ty(), import, offset));
}

/// One for each executable or shared library, whichever of its files define it.
void shareWithinImage(GlobalObject &object, Comdat *group) {
  object.setLinkage(GlobalValue::LinkOnceODRLinkage);
  object.setVisibility(GlobalValue::HiddenVisibility);
  object.setComdat(group);
}

} // namespace

LinkTables::LinkTables(Module &module) : module(module) {
  for (Function &function : module)
    if (function.isDeclaration() && catalogEntryOf(function) && function.hasAddressTaken())
      passedByPointer.push_back(&function);
}

GlobalVariable *LinkTables::addEntry(StringRef section, ArrayRef<Constant *> fields) {
  Constant *contents = ConstantStruct::getAnon(fields);
  auto *entry = new GlobalVariable(module, contents->getType(), false, GlobalValue::PrivateLinkage,
                                   contents, section);
  entry->setSection(section);
  entry->setAlignment(Align(alignof(void *)));
  entry->setExternallyInitialized(true);
  entries.push_back(entry);
  return entry;
}

void LinkTables::addExport(Function &body, Function &clone, Function *predictor, Function *tailed) {
  Constant *address = &body;
  if (!body.hasLocalLinkage())
    address = GlobalAlias::create(GlobalValue::PrivateLinkage, body.getName() + ".body", &body);
  Constant *none = Constant::getNullValue(body.getType());
  // Where the linker drops the body for another file's, the entry must go too.
  addEntry(exportSection, {address, &clone, predictor != nullptr ? predictor : none,
                           tailed != nullptr ? tailed : none})
      ->setComdat(body.getComdat());
}

GlobalVariable *LinkTables::importOf(GlobalValue &callee, unsigned wants) {
  GlobalVariable *&import = imports[{&callee, wants}];
  if (import != nullptr)
    return import;
  IRBuilder<> builder(module.getContext());
  const std::optional<unsigned> flags = catalogEntryOf(callee);
  const std::string symbol = symbolOf(callee);
  Constant *none = ConstantPointerNull::get(builder.getPtrTy());
  Constant *model = none;
  if (flags && (*flags & abi::CallsDirectly) == 0)
    model = cast<Constant>(
        module.getOrInsertFunction("__parloom_model_" + symbol, builder.getVoidTy()).getCallee());
  return import = addEntry(importSection, {none, &callee, &callee, model,
                                           builder.CreateGlobalString(symbol, "", 0, &module),
                                           builder.getInt64(flags.value_or(0) | wants)});
}

Value *LinkTables::loadTracked(IRBuilderBase &builder, GlobalValue &callee, unsigned wants) {
  return loadField(builder, importOf(callee, wants), offsetof(abi::Import, tracked));
}

void LinkTables::collectOwedEffects(Function &plain) {
  for (Instruction &instruction : instructions(plain)) {
    auto *call = dyn_cast<CallBase>(&instruction);
    auto *callee = call != nullptr ? dyn_cast<GlobalValue>(call->getCalledOperand()) : nullptr;
    if (callee == nullptr || callee->hasLocalLinkage() ||
        (catalogEntryOf(*callee).value_or(0) & abi::IsEffect) == 0)
      continue;
    IRBuilder<> builder(call);
    Value *owed = builder.CreateLoad(
        builder.getInt64Ty(), module.getOrInsertGlobal("__parloom_owed", builder.getInt64Ty()));
    call->setCalledOperand(builder.CreateSelect(
        builder.CreateIsNull(owed), callee,
        loadField(builder, importOf(*callee, 0), offsetof(abi::Import, owed))));
  }
}

Function *LinkTables::callWithImage(StringRef name, StringRef entry, GlobalVariable &image) {
  IRBuilder<> builder(module.getContext());
  Function *caller = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                      GlobalValue::ExternalLinkage, name, module);
  shareWithinImage(*caller, image.getComdat());
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", caller));
  callRuntime(builder, entry, builder.getVoidTy(), {&image});
  builder.CreateRetVoid();
  return caller;
}

void LinkTables::finish() {
  if (entries.empty())
    return;
  for (Function *function : passedByPointer)
    importOf(*function, 0);
  appendToUsed(module, entries);

  PointerType *pointer = PointerType::getUnqual(module.getContext());
  SmallVector<Constant *> fields;
  for (const StringRef section : {exportSection, importSection})
    for (const StringRef bound : {"__start_", "__stop_"}) {
      auto *symbol = new GlobalVariable(module, pointer, false, GlobalValue::ExternalWeakLinkage,
                                        nullptr, bound + section);
      symbol->setVisibility(GlobalValue::HiddenVisibility);
      fields.push_back(symbol);
    }
  fields.push_back(cast<Constant>(
      module.getOrInsertFunction(abi::trackerSymbol, Type::getVoidTy(module.getContext()))
          .getCallee()));
  fields.push_back(ConstantPointerNull::get(pointer));
  Constant *contents = ConstantStruct::getAnon(fields);
  auto *image = new GlobalVariable(module, contents->getType(), false, GlobalValue::ExternalLinkage,
                                   contents, "parloom.image");
  shareWithinImage(*image, module.getOrInsertComdat(image->getName()));
  constexpr int beforeUserCode = 1;
  appendToGlobalCtors(module, callWithImage("parloom.load", "__parloom_load_image", *image),
                      beforeUserCode, image);
  appendToGlobalDtors(module, callWithImage("parloom.unload", "__parloom_unload_image", *image),
                      beforeUserCode, image);
}

} // namespace parloom
