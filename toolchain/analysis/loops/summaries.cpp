#include "toolchain/analysis/loops/summaries.h"

#include "toolchain/analysis/accesses.h"
#include "toolchain/analysis/loops/error_checks.h"
#include "toolchain/analysis/loops/touches.h"
#include "toolchain/ir/clones.h"
#include "toolchain/ir/symbols.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <set>

using namespace llvm;

namespace parloom {
namespace {

constexpr std::size_t mostLines = 32;

/// Without lines, so that an edit elsewhere leaves a plan as it is.
std::string refusalOf(const Unsafe &unsafe) {
  return refusalLine.str() + StringRef(unsafe.reason).rsplit(" at ").first.rtrim(',').str();
}

/// Spares most functions of a program the cost of a copy.
void refuseObviousEffects(Function &function, const TargetLibraryInfo &library) {
  for (Instruction &instruction : instructions(function)) {
    auto *store = dyn_cast<StoreInst>(&instruction);
    if (store != nullptr && isa<GlobalVariable>(getUnderlyingObject(store->getPointerOperand())))
      throw Unsafe{"", "it writes " +
                           quotedPlace(*store->getPointerOperand(), function.getDataLayout())};
    const auto *call = dyn_cast<CallBase>(&instruction);
    if (LibFunc known{}; call != nullptr && library.getLibFunc(*call, known) &&
                         call->getCalledFunction()->isDeclaration() && !isMathCall(*call) &&
                         !isReadingCall(*call))
      throw Unsafe{"", "it calls " + readableName(*call->getCalledFunction())};
  }
}

/// Whether the definition may be larger than this declaration, as with `double v[]` at the end.
bool mayGoOn(const Type &type) {
  if (const auto *array = dyn_cast<ArrayType>(&type))
    return array->getNumElements() <= 1;
  const auto *record = dyn_cast<StructType>(&type);
  // Padding may follow the last member.
  return record != nullptr && (record->getNumElements() == 0 ||
                               any_of(record->elements().take_back(2),
                                      [](const Type *member) { return mayGoOn(*member); }));
}

/// A function that only calls `function`, so that this is opened like any callee.
CallInst *replaceBodyByCall(Function &caller, Function &function) {
  caller.deleteBody();
  IRBuilder<> builder(BasicBlock::Create(caller.getContext(), "", &caller));
  CallInst *call =
      builder.CreateCall(&function, to_vector_of<Value *>(make_pointer_range(caller.args())));
  call->setCallingConv(function.getCallingConv());
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return call;
}

FunctionSummary analyze(Function &function, const Wording &wording,
                        FunctionAnalysisManager &analyses) {
  const auto vet = [&](Function &body) {
    refuseObviousEffects(body, analyses.getResult<TargetLibraryAnalysis>(body));
  };
  vet(function);
  const ScratchFunction scratch(function, analyses);
  Function &code = scratch.function;
  FunctionSummary summary;
  summary.assumptions = openCalls({replaceBodyByCall(code, function)}, wording, vet).assumptions;
  summary.assumptions.erase(&function);

  const auto isLocal = [](const Value *pointer) {
    SmallVector<const Value *> objects;
    getUnderlyingObjects(pointer, objects, nullptr, 0);
    return all_of(objects, isStackObject);
  };
  Terms terms;
  TermBuilder builder(terms, analyses.getResult<ScalarEvolutionAnalysis>(code),
                      analyses.getResult<LoopAnalysis>(code),
                      analyses.getResult<DominatorTreeAnalysis>(code), nullptr, nullptr,
                      [&](const LoadInst &load) { return !isLocal(load.getPointerOperand()); });
  TouchFinder finder(terms, builder, nullptr, wording, isLocal);
  for (Instruction &instruction : instructions(code)) {
    if (expectedAt(instruction) != nullptr)
      throw Unsafe{"early-exit", ""};
    finder.add(instruction);
  }

  std::set<std::string> lines;
  for (const Touch &touch : finder.touches) {
    auto *global = dyn_cast_or_null<GlobalVariable>(const_cast<Value *>(touch.object()));
    if (global != nullptr && touch.writes)
      throw Unsafe{"", "it writes " + touch.name()};
    if (global != nullptr &&
        (global->isStrongDefinitionForLinker() || !mayGoOn(*global->getValueType())))
      summary.globals.insert(global);
    else
      lines.insert(describeTouch(touch, terms));
  }
  for (const auto &[callee, kind] : summary.assumptions)
    if (kind == abi::Callee::Summarized)
      lines.insert((calleeLine + symbolOf(*callee) + "\n").str());
  if (lines.size() > mostLines)
    throw Unsafe{"", "it touches too many places"};
  summary.effects = knownEffects.str() + join(lines, "");
  return summary;
}

} // namespace

FunctionSummary summarize(Function &function, const Wording &wording,
                          FunctionAnalysisManager &analyses) {
  try {
    return analyze(function, wording, analyses);
  } catch (const Unsafe &unsafe) {
    return {unsafe.id == "early-exit" ? refusalLine.str() + "it may not return" : refusalOf(unsafe),
            {},
            {}};
  }
}

ScratchFunction::ScratchFunction(Function &original, FunctionAnalysisManager &analyses)
    : function(*CloneFunction(&original, copies)), analyses(analyses) {}

ScratchFunction::~ScratchFunction() {
  analyses.clear(function, function.getName());
  function.eraseFromParent();
}

} // namespace parloom
