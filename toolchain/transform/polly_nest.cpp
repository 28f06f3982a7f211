#include "toolchain/transform/polly_nest.h"

#include "toolchain/transform/polly/admission.h"
#include "toolchain/transform/polly/context.h"
#include "toolchain/transform/polly/fitting.h"
#include "toolchain/transform/polly/generation.h"
#include "toolchain/transform/polly/rehearsal.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <polly/RegisterPasses.h>

using namespace llvm;

namespace parloom {
namespace {

std::unique_ptr<TargetMachine> machineFor(const Module &module) {
  std::string error;
  const std::string &triple = module.getTargetTriple();
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  // Each function names its own processor and features.
  return std::unique_ptr<TargetMachine>(
      target != nullptr ? target->createTargetMachine(triple, "", "", {}, std::nullopt) : nullptr);
}

/// Passes and analyses apart from Clang's, whose facts about global variables stop being true when
/// Polly hands their addresses to threads.
class Pipeline {
public:
  explicit Pipeline(Module &module) : machine(machineFor(module)), builder(machine.get()) {
    polly::registerPollyPasses(builder);
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(components);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, components, modules);
  }

  std::optional<GeneratedCode> generate(Function &function, PollySettings settings) {
    FunctionPassManager passes;
    passes.addPass(InstSimplifyPass());
    passes.addPass(EarlyCSEPass());
    passes.addPass(SimplifyCFGPass());
    passes.run(function, functions);
    const GompRedirection redirection(*function.getParent());
    return generateWithPolly(function, settings, functions);
  }

  void cleanUp(Function &function) {
    builder.buildFunctionSimplificationPipeline(OptimizationLevel::O3, ThinOrFullLTOPhase::None)
        .run(function, functions);
    functions.invalidate(function, PreservedAnalyses::none());
  }

private:
  std::unique_ptr<TargetMachine> machine;
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
};

/// These speak of one iteration at its place in the old order.
void dropHints(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    instruction.dropDbgRecords();
    for (const unsigned kind : {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                                LLVMContext::MD_access_group, LLVMContext::MD_DIAssignID})
      instruction.setMetadata(kind, nullptr);
    const bool isGuard = isa<AssumeInst>(instruction) && instruction.getParent()->isEntryBlock();
    if (isMereHint(instruction) && !isGuard)
      instruction.eraseFromParent();
  }
}

/// A mark at the start of Polly's code vanishes with it if the run-time check can never pass.
void markStart(const GeneratedCode &code) {
  IRBuilder<>(code.check->getSuccessor(0)->getFirstNonPHI())
      .CreateIntrinsic(Intrinsic::sideeffect, {}, {});
}

bool removeMarks(Function &function) {
  bool found = false;
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *mark = dyn_cast<IntrinsicInst>(&instruction);
        mark != nullptr && mark->getIntrinsicID() == Intrinsic::sideeffect) {
      mark->eraseFromParent();
      found = true;
    }
  return found;
}

SmallVector<Function *> definitionsAfter(Function &function) {
  SmallVector<Function *> later;
  for (Function &each : make_range(++function.getIterator(), function.getParent()->end()))
    if (!each.isDeclaration())
      later.push_back(&each);
  return later;
}

bool optimize(Function &copy, PollySettings settings) {
  const bool needsThreads = settings.mode == PollyMode::Parallel;
  dropHints(copy);
  // Threads call back into the module.
  copy.removeFnAttr(Attribute::NoCallback);
  copy.removeFnAttr(Attribute::NoFree);
  Pipeline pipeline(*copy.getParent());
  const std::optional<GeneratedCode> code = pipeline.generate(copy, settings);
  const SmallVector<Function *> subfunctions = definitionsAfter(copy);
  if (!code || (needsThreads && subfunctions.empty()))
    return false;

  // In case the user passes -mllvm -polly.
  copy.addFnAttr("polly.skip.fn");
  makeBuffersStatic(*code);
  markStart(*code);
  for (Function *subfunction : subfunctions) {
    adoptSubfunction(*subfunction, copy);
    if (verifyFunction(*subfunction))
      return false;
    pipeline.cleanUp(*subfunction);
  }
  if (verifyFunction(copy))
    return false;
  pipeline.cleanUp(copy);
  return removeMarks(copy) &&
         (!needsThreads || !all_of(subfunctions, std::mem_fn(&Value::use_empty)));
}

CallInst &callOf(Function &nest) { return *cast<CallInst>(nest.user_back()); }

bool isAdmitted(Function &nest, FunctionAnalysisManager &analyses) {
  const bool admitted = !hasForeignPollyOptions() && mayGoToPolly(nest, analyses);
  analyses.clear(nest, nest.getName());
  return admitted;
}

bool rehearse(Function &nest, PollySettings settings) {
  return succeedsInRehearsal(
      [&] { return optimize(*copyInContext(callOf(nest)).function, settings); });
}

} // namespace

bool canCompileWithPolly(Function &nest, PollyMode mode, FunctionAnalysisManager &analyses) {
  return isAdmitted(nest, analyses) && rehearse(nest, {mode, false});
}

bool compileWithPolly(Function &nest, PollyMode mode, FunctionAnalysisManager &analyses) {
  if (!isAdmitted(nest, analyses))
    return false;
  const PollySettings settings{mode, mode == PollyMode::Serial && rehearse(nest, {mode, true})};
  if (!settings.packsProducts && !rehearse(nest, settings))
    return false;
  CallInst &call = callOf(nest);
  const NestInContext copy = copyInContext(call);
  if (!optimize(*copy.function, settings)) {
    SmallVector<Function *> added = definitionsAfter(*copy.function);
    added.push_back(copy.function);
    for_each(added, std::mem_fn(&Function::dropAllReferences));
    for_each(added, std::mem_fn(&Function::eraseFromParent));
    return false;
  }
  CallInst *replacement = CallInst::Create(copy.function, copy.arguments);
  replacement->setCallingConv(copy.function->getCallingConv());
  ReplaceInstWithInst(&call, replacement);
  nest.eraseFromParent();
  return true;
}

} // namespace parloom
