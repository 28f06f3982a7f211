#include "toolchain/analysis/deep_binding.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstrTypes.h>

#include <dlfcn.h>

using namespace llvm;

namespace parloom {

void markDeepBinding(Module &module) {
  const auto bindsAsUsual = [&](const Use &use) {
    const auto *call = dyn_cast<CallBase>(use.getUser());
    return call != nullptr && call->isCallee(&use) && call->arg_size() == 2 &&
           call->getArgOperand(1)->getType()->isIntegerTy(32) &&
           MaskedValueIsZero(call->getArgOperand(1), APInt(32, RTLD_DEEPBIND),
                             module.getDataLayout());
  };
  const Function *opener = module.getFunction("dlopen");
  if (module.getFunction("dlmopen") == nullptr &&
      (opener == nullptr || all_of(opener->uses(), bindsAsUsual)))
    return;
  Type *byte = Type::getInt8Ty(module.getContext());
  auto *mark = cast<GlobalVariable>(module.getOrInsertGlobal("__parloom_binds_deeply", byte));
  mark->setInitializer(ConstantInt::get(byte, 1));
  mark->setLinkage(GlobalValue::WeakAnyLinkage);
}

} // namespace parloom
