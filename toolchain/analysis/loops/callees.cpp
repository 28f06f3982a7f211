#include "toolchain/analysis/loops/callees.h"

#include "toolchain/analysis/loops/error_checks.h"
#include "toolchain/ir/clones.h"
#include "toolchain/ir/dispatch.h"
#include "toolchain/ir/symbols.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr unsigned mostOpenedInstructions = 10'000;

bool callsDeclared(const CallBase &call, const StringSet<> &names) {
  const Function *callee = call.getCalledFunction();
  return callee != nullptr && callee->isDeclaration() && names.contains(callee->getName());
}

/// The compiler's own routines for complex numbers, which no program may define.
bool isSupportCall(const CallBase &call) {
  static const StringSet<> names{"__mulsc3", "__muldc3", "__divsc3", "__divdc3"};
  return callsDeclared(call, names);
}

bool usesThreadLocal(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    return any_of(instruction.operand_values(), [](const Value *operand) {
      return isa<Constant>(operand) && cast<Constant>(operand)->isThreadDependent();
    });
  });
}

class Opener {
public:
  Opener(const Wording &wording, function_ref<void(Function &)> vet) : wording(wording), vet(vet) {}

  OpenedCalls open(ArrayRef<Instruction *> code) {
    for (Instruction *instruction : code)
      if (auto *call = dyn_cast<CallBase>(instruction))
        pending.push_back({call, {}});
    while (!pending.empty())
      visit(pending.pop_back_val());
    return std::move(opened);
  }

private:
  struct Pending {
    /// Inlining may simplify a call away.
    WeakVH call;
    SmallVector<const Function *, 4> callers;
  };

  [[noreturn]] void refuse(const CallBase &call, const Twine &what) const {
    throw Unsafe{"unknown-call", ("it " + what + " at " + wording.lineOf(call)).str()};
  }

  void visit(Pending next) {
    auto *call = cast_or_null<CallBase>(next.call);
    if (call == nullptr || isa<IntrinsicInst>(call) || isSupportCall(*call) ||
        expectedAt(*call) != nullptr)
      return;
    if (call->isInlineAsm())
      refuse(*call, "has inline assembly");
    Function *callee = calleeOf(*call);
    if (callee == nullptr)
      refuse(*call, "calls through a pointer");
    if (isMathCall(*call) || isReadingCall(*call)) {
      opened.assumptions.insert({callee, abi::Callee::Library});
    } else if (callee->isDeclarationForLinker()) {
      opened.assumptions.insert({callee, abi::Callee::Summarized});
    } else if (!is_contained(next.callers, callee)) {
      next.callers.push_back(callee);
      inlineBody(*call, *callee, next.callers);
    } else if (callee->doesNotAccessMemory()) {
      // Its body has been seen, and whatever its arguments it touches only its own variables.
      if (!call->use_empty())
        call->replaceAllUsesWith(unknownResult(*call));
      call->eraseFromParent();
    } else {
      refuse(*call, "calls " + readableName(*callee) + ", which is recursive,");
    }
  }

  /// A load that nothing can be concluded from.
  Value *unknownResult(CallBase &call) {
    auto *slot = new AllocaInst(call.getType(), 0, "", call.getFunction()->front().begin());
    opened.locals.push_back(slot);
    return new LoadInst(call.getType(), slot, "", call.getIterator());
  }

  void inlineBody(CallBase &call, Function &callee, ArrayRef<const Function *> callers) {
    if (vet)
      vet(callee);
    const std::string name = readableName(callee);
    size += callee.getInstructionCount();
    if (size > mostOpenedInstructions)
      refuse(call, "calls too much code to analyze, such as " + name + ",");
    if (usesThreadLocal(callee))
      refuse(call, "calls " + name + ", which uses a thread-local variable,");
    if (callee.isVarArg() || callee.hasFnAttribute(Attribute::Naked) || callee.hasPrefixData() ||
        any_of(callee, [](const BasicBlock &block) { return block.hasAddressTaken(); }))
      refuse(call, "calls " + name + ", which cannot be analyzed,");
    if (!isBoundHere(callee))
      opened.assumptions.insert({&callee, abi::Callee::SameBody});

    ValueToValueMapTy copies;
    Function *body = CloneFunction(&callee, copies);
    removeDispatch(*body);
    dropUnwindEdges(to_vector(make_pointer_range(instructions(body))));
    markErrorChecks(to_vector(make_pointer_range(instructions(body))));
    removeUnreachableBlocks(*body);
    call.setCalledFunction(body);
    InlineFunctionInfo result;
    const bool succeeded = InlineFunction(call, result, false, nullptr, false).isSuccess();
    if (!succeeded)
      call.setCalledFunction(&callee);
    body->eraseFromParent();
    if (!succeeded)
      refuse(call, "calls " + name + ", which cannot be analyzed,");
    append_range(opened.locals, result.StaticAllocas);
    for (CallBase *inner : result.InlinedCallSites)
      pending.push_back({inner, SmallVector<const Function *, 4>(callers)});
  }

  const Wording &wording;
  function_ref<void(Function &)> vet;
  OpenedCalls opened;
  SmallVector<Pending> pending;
  unsigned size = 0;
};

} // namespace

Function *calleeOf(const CallBase &call) {
  auto *named = dyn_cast<Function>(call.getCalledOperand());
  return named != nullptr && named->isDeclaration() ? named : call.getCalledFunction();
}

std::uint64_t sizeOfMathResult(const CallBase &call) {
  static const StringSet<> exponents{"frexp", "frexpf", "frexpl"};
  static const StringSet<> parts{"modf", "modff", "modfl", "sincos", "sincosf", "sincosl"};
  if (callsDeclared(call, parts) && call.arg_size() >= 2)
    return call.getDataLayout().getTypeAllocSize(call.getArgOperand(0)->getType());
  return callsDeclared(call, exponents) ? sizeof(int) : 0;
}

bool isMathCall(const CallBase &call) {
  static const StringSet<> names{
#define PARLOOM_DIRECT(symbol) #symbol,
#include "runtime/math_functions.def"
  };
  return callsDeclared(call, names) || isSupportCall(call) || sizeOfMathResult(call) != 0;
}

bool isReadingCall(const CallBase &call) {
  static const StringSet<> names{"bcmp",   "memchr", "memcmp", "strchr",
                                 "strcmp", "strlen", "strncmp"};
  return callsDeclared(call, names);
}

void dropUnwindEdges(ArrayRef<Instruction *> code) {
  for (Instruction *instruction : to_vector(make_filter_range(code, IsaPred<InvokeInst>)))
    changeToCall(cast<InvokeInst>(instruction));
}

OpenedCalls openCalls(ArrayRef<Instruction *> code, const Wording &wording,
                      function_ref<void(Function &)> vet) {
  return Opener(wording, vet).open(code);
}

} // namespace parloom
