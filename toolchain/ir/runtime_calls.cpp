#include "toolchain/ir/runtime_calls.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace parloom {

CallInst *callRuntime(IRBuilderBase &builder, StringRef name, Type *result,
                      ArrayRef<Value *> arguments) {
  const auto types = to_vector(map_range(arguments, [](Value *value) { return value->getType(); }));
  FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      name, FunctionType::get(result, types, false));
  auto *function = cast<Function>(callee.getCallee());
  function->setDoesNotThrow();
  // The lazy resolver would clobber registers, and writes memory that a helper does not track.
  function->addFnAttr(Attribute::NonLazyBind);
  return builder.CreateCall(callee, arguments);
}

void callColdRuntime(IRBuilderBase &builder, StringRef name, ArrayRef<Value *> arguments,
                     CallingConv::ID convention) {
  CallInst *call = callRuntime(builder, name, builder.getVoidTy(), arguments);
  call->setCallingConv(convention);
  call->getCalledFunction()->setCallingConv(convention);
}

void callStop(IRBuilderBase &builder, StringRef reason, StringRef name) {
  Module &module = *builder.GetInsertBlock()->getModule();
  const auto textOf = [&](StringRef text) -> Constant * {
    if (text.empty())
      return ConstantPointerNull::get(builder.getPtrTy());
    const std::string symbol = ("parloom.text." + text).str();
    GlobalVariable *known = module.getNamedGlobal(symbol);
    return known != nullptr ? known : builder.CreateGlobalString(text, symbol);
  };
  callRuntime(builder, "__parloom_stop", builder.getVoidTy(), {textOf(reason), textOf(name)})
      ->setDoesNotReturn();
}

StringRef runtimeEntryOf(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr && callee->getName().starts_with("__parloom_") ? callee->getName() : "";
}

bool mayRunTail(const Instruction &instruction) {
  return runtimeEntryOf(instruction) == tailEntry ||
         (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction) &&
          instruction.getFunction()->hasFnAttribute(expectsTails));
}

Function *createLike(Function &model, FunctionType *type, const Twine &name) {
  Function *function =
      Function::Create(type, GlobalValue::InternalLinkage, name, model.getParent());
  for (const Attribute &attribute : model.getAttributes().getFnAttrs())
    if (attribute.isStringAttribute() ||
        is_contained({Attribute::UWTable, Attribute::OptimizeNone, Attribute::OptimizeForSize,
                      Attribute::StrictFP, Attribute::NullPointerIsValid},
                     attribute.getKindAsEnum()))
      function->addFnAttr(attribute);
  function->addFnAttr(Attribute::NoInline);
  function->removeFnAttr(expectsTails);
  if (model.hasPersonalityFn())
    function->setPersonalityFn(model.getPersonalityFn());
  return function;
}

Instruction *insertColdPath(Value *condition, Instruction *place) {
  return SplitBlockAndInsertIfThen(condition, place, false,
                                   MDBuilder(place->getContext()).createUnlikelyBranchWeights());
}

} // namespace parloom
