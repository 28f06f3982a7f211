#include "toolchain/transform/polly/admission.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr unsigned mostInstructions = 1000;
constexpr unsigned mostLoops = 24;
constexpr unsigned deepestNest = 6;

/// A pragma that asks for vectors also allows sums to be reordered.
bool isTunedByHand(const Loop *loop) {
  return ((hasVectorizeTransformation(loop) | hasUnrollTransformation(loop) |
           hasUnrollAndJamTransformation(loop) | hasDistributeTransformation(loop)) &
          TM_Enable) != 0;
}

bool hasSuitableLoops(Function &nest) {
  const DominatorTree dominators(nest);
  const LoopInfo info(dominators);
  const auto loops = info.getLoopsInPreorder();
  unsigned depth = 0;
  for (const Loop *loop : loops)
    depth = std::max(depth, loop->getLoopDepth());
  return depth >= 2 && depth <= deepestNest && loops.size() <= mostLoops &&
         none_of(loops, isTunedByHand);
}

/// Whether unrolling may turn some product into one of two constants. LLVM rounds that of a*b+c in
/// its own way, which need not be the processor's, and Polly changes what is unrolled.
bool mayFoldProduct(Function &nest) {
  SmallPtrSet<const Value *, 32> foldable;
  const auto mayFold = [&](const Value *value) {
    if (const auto *variable = dyn_cast<GlobalVariable>(getUnderlyingObject(value)))
      if (!variable->isConstant())
        return false;
    return isa<Constant>(value) || foldable.contains(value);
  };
  // A sum that starts from zero is exact in its first step.
  const auto mayFoldInexactly = [&](const Value *value) {
    return mayFold(value) && !(isa<ConstantFP>(value) && cast<ConstantFP>(value)->isZero());
  };
  for (bool grew = true; grew;) {
    grew = false;
    for (const Instruction &instruction : instructions(nest))
      if (isa<PHINode>(instruction) ? any_of(instruction.operands(), mayFoldInexactly)
                                    : all_of(instruction.operands(), mayFold))
        grew |= foldable.insert(&instruction).second;
  }
  return any_of(instructions(nest), [&](const Instruction &instruction) {
    const auto *call = dyn_cast<IntrinsicInst>(&instruction);
    return call != nullptr && call->getIntrinsicID() == Intrinsic::fmuladd &&
           mayFoldInexactly(call->getArgOperand(0)) && mayFoldInexactly(call->getArgOperand(1));
  });
}

bool isAdmissible(const CallInst &call, const TargetLibraryInfo &library) {
  const Function *callee = call.getCalledFunction();
  // Under -fveclib the vector form of a function rounds in another way.
  if (callee == nullptr || library.isFunctionVectorizable(callee->getName()))
    return false;
  switch (const Intrinsic::ID id = callee->getIntrinsicID()) {
  case Intrinsic::not_intrinsic: {
    // Any other "const" function may depend on the thread, as pthread_self does.
    LibFunc known{};
    return library.getLibFunc(call, known) && callee->isDeclaration() && call.doesNotAccessMemory();
  }
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
    // Which of two zeros wins depends on the operands' order, which only a constant fixes.
    return isa<Constant>(call.getArgOperand(1));
  case Intrinsic::memset:
  case Intrinsic::memcpy:
  case Intrinsic::memmove:
    return !call.isVolatile();
  default:
    return isMereHint(call) || isTriviallyVectorizable(id);
  }
}

/// Polly takes two symbols for two objects, and an address for the same on all threads.
bool isPlainOperand(const Value *operand) {
  const auto *constant = dyn_cast<Constant>(operand);
  return constant == nullptr ||
         (!constant->isThreadDependent() && !isa<GlobalAlias>(getUnderlyingObject(constant)));
}

bool isAdmissible(const Instruction &instruction, const TargetLibraryInfo &library) {
  if (isa<FPMathOperator>(instruction) && instruction.getFastMathFlags().any())
    return false;
  if (!all_of(instruction.operands(), isPlainOperand))
    return false;
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return isAdmissible(*call, library);
  if (const Type *type = instruction.getAccessType())
    return !instruction.isAtomic() && !instruction.isVolatile() && type->isSingleValueType() &&
           getLoadStorePointerOperand(&instruction)->getType()->getPointerAddressSpace() == 0;
  if (instruction.isTerminator())
    return isa<BranchInst, SwitchInst, ReturnInst>(instruction);
  return !instruction.mayReadOrWriteMemory();
}

} // namespace

bool isMereHint(const Instruction &instruction) {
  return isa<AssumeInst, LifetimeIntrinsic, NoAliasScopeDeclInst, DbgInfoIntrinsic>(instruction);
}

bool mayGoToPolly(Function &nest, FunctionAnalysisManager &analyses) {
  if (nest.hasOptNone() || nest.hasFnAttribute(Attribute::StrictFP) ||
      nest.getFnAttribute("unsafe-fp-math").getValueAsBool() ||
      nest.getInstructionCount() > mostInstructions)
    return false;
  const TargetLibraryInfo &library = analyses.getResult<TargetLibraryAnalysis>(nest);
  return all_of(instructions(nest),
                [&](const Instruction &each) { return isAdmissible(each, library); }) &&
         hasSuitableLoops(nest) && !mayFoldProduct(nest);
}

} // namespace parloom
