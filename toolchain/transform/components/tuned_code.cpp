#include "toolchain/transform/components/tuned_code.h"

#include "toolchain/ir/runtime_calls.h"
#include "toolchain/transform/components/calls.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr StringRef guardsSort = "parloom-guards-sort";

/// The guard has no body until tracked code has been made. The optimizer would move its test out
/// of the loop, and so out of a helper's reach.
Value *callGuard(IRBuilder<> &builder, Function &component, bool isSort) {
  auto *guard =
      cast<Function>(component.getParent()
                         ->getOrInsertFunction((componentGuardPrefix + component.getName()).str(),
                                               builder.getInt1Ty())
                         .getCallee());
  guard->setDoesNotThrow();
  guard->setWillReturn();
  guard->setOnlyAccessesInaccessibleMemory();
  CallInst *call = builder.CreateCall(guard);
  if (isSort)
    call->addFnAttr(Attribute::get(builder.getContext(), guardsSort));
  return call;
}

/// The original call stays, for when the replacement's conditions do not hold.
void bind(const ComponentCall &found, const Binding &binding) {
  CallBase &call = *found.call;
  IRBuilder<> builder(&call);
  const std::vector<Value *> given = found.arguments(builder);
  if (given.size() != binding.originalArguments)
    return;
  Value *applies = builder.getTrue();
  if (binding.size >= 0 && given[binding.size]->getType()->isIntegerTy())
    applies = builder.CreateICmpSGE(builder.CreateSExt(given[binding.size], builder.getInt64Ty()),
                                    builder.getInt64(binding.atLeast));
  if (found.condition)
    applies = builder.CreateAnd(applies, found.condition(builder, given));

  std::vector<Value *> arguments;
  std::vector<Type *> types;
  for (const auto &[isConstant, value] : binding.arguments) {
    arguments.push_back(isConstant ? builder.getInt64(value) : given[value]);
    types.push_back(arguments.back()->getType());
  }
  Module &module = *call.getModule();
  auto *type = FunctionType::get(call.getType(), types, false);
  Function *function = module.getFunction(binding.function);
  if (function == nullptr)
    function = Function::Create(type, GlobalValue::ExternalWeakLinkage, binding.function, module);
  const bool isSort = !call.getCalledFunction()->getName().starts_with("parloom_");
  applies = builder.CreateAnd(applies, callGuard(builder, *function, isSort));
  BasicBlock *before = call.getParent();
  BasicBlock *original = SplitBlock(before, &call);
  auto *invoke = dyn_cast<InvokeInst>(&call);
  BasicBlock *done = invoke != nullptr ? SplitEdge(original, invoke->getNormalDest()) : original;
  BasicBlock *after = SplitBlock(done, invoke != nullptr ? &done->front() : call.getNextNode());
  BasicBlock *replaced = BasicBlock::Create(call.getContext(), "", before->getParent(), original);
  ReplaceInstWithInst(before->getTerminator(), BranchInst::Create(replaced, original, applies));
  builder.SetInsertPoint(replaced);
  Value *result = builder.CreateCall(type, function, arguments);
  builder.CreateBr(after);
  if (call.getType()->isVoidTy())
    return;
  PHINode *either = PHINode::Create(call.getType(), 2, "", after->begin());
  call.replaceAllUsesWith(either);
  either->addIncoming(&call, done);
  either->addIncoming(result, replaced);
}

bool mayRoundOtherwise(const Module &module) {
  return any_of(module, [](const Function &function) {
    return (function.isDeclaration() && function.getReturnType()->isFPOrFPVectorTy() &&
            function.getIntrinsicID() != Intrinsic::fabs) ||
           any_of(instructions(function), [](const Instruction &each) {
             return isa<FPMathOperator>(each) && each.getFastMathFlags().any();
           });
  });
}

std::string featuresOfThisProcessor() {
  std::set<std::string> features;
  for (const auto &feature : sys::getHostCPUFeatures())
    features.insert((feature.getValue() ? "+" : "-") + feature.getKey().str());
  return join(features, ",");
}

} // namespace

std::vector<ComponentSite> bindComponents(Module &module, const RegionNames &names,
                                          const Bindings &bindings) {
  std::vector<ComponentSite> sites;
  std::vector<std::pair<ComponentCall, const Binding *>> bound;
  for (Function &function : module) {
    StringMap<unsigned> ordinals;
    for (Instruction &instruction : instructions(function)) {
      const auto found =
          isa<CallBase>(instruction) ? asComponentCall(cast<CallBase>(instruction)) : std::nullopt;
      if (!found)
        continue;
      const DebugLoc &location = instruction.getDebugLoc();
      const ComponentSite &site =
          sites.emplace_back(ComponentSite{(names.keyOf(function) + "/" + found->component + "#" +
                                            Twine(++ordinals[found->component]))
                                               .str(),
                                           location ? names.fileOf(*location) : names.unit(),
                                           location ? location.getLine() : 0, found->obstacle});
      if (site.obstacle.empty() && bindings.sites.contains(site.name))
        bound.emplace_back(*found, &bindings.sites.at(site.name));
    }
  }
  for (const auto &[call, binding] : bound)
    bind(call, *binding);
  return sites;
}

void unbindSorts(Function &tracked) {
  for (Instruction &instruction : make_early_inc_range(instructions(tracked)))
    if (const StringRef entry = runtimeEntryOf(instruction);
        entry == hasPlainFloats ||
        (!entry.empty() && cast<CallBase>(instruction).hasFnAttr(guardsSort))) {
      instruction.replaceAllUsesWith(ConstantInt::getFalse(tracked.getContext()));
      instruction.eraseFromParent();
    }
}

void finishBindings(Module &module) {
  // The component's archive has the true guard. A link without it still gives a right program.
  for (Function &guard : module)
    if (guard.getName().starts_with(componentGuardPrefix) && guard.isDeclaration()) {
      IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", &guard));
      builder.CreateRet(builder.getFalse());
      guard.setLinkage(GlobalValue::WeakAnyLinkage);
      guard.setVisibility(GlobalValue::HiddenVisibility);
    }
}

void applyOptions(Module &module, const std::set<std::string> &options) {
  if (options.empty() || mayRoundOtherwise(module))
    return;
  // Wider registers change how vectors are passed.
  const bool passesVectors = any_of(module, [](const Function &function) {
    return !function.isIntrinsic() && any_of(function.getFunctionType()->subtypes(),
                                             [](const Type *type) { return type->isVectorTy(); });
  });
  const std::string features =
      options.contains("-march=native") && !passesVectors ? featuresOfThisProcessor() : "";
  const bool keepsRolled = options.contains("-fno-unroll-loops");
  const bool keepsScalar = options.contains("-fno-vectorize");
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    if (options.contains("-finline-hint-functions") &&
        !function.hasFnAttribute(Attribute::NoInline))
      function.addFnAttr(Attribute::InlineHint);
    if (!features.empty()) {
      function.addFnAttr("target-cpu", sys::getHostCPUName());
      function.addFnAttr("target-features", features);
    }
    if (!keepsRolled && !keepsScalar)
      continue;
    const LoopInfo loops{DominatorTree(function)};
    for (Loop *loop : loops.getLoopsInPreorder()) {
      if (keepsRolled)
        loop->setLoopAlreadyUnrolled();
      if (keepsScalar)
        addStringMetadataToLoop(loop, "llvm.loop.isvectorized", 1);
    }
  }
}

} // namespace parloom
