#include "toolchain/transform/components/qsort.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr StringLiteral comparesForMerge = "parloom-compares";

/// For larger elements glibc sorts pointers, and calls the comparator on other addresses.
constexpr std::uint64_t largestDirectElement = 32;

/// Whether it changes nothing but its own variables, so that any thread may call it.
bool isPure(const Function &function, SmallPtrSetImpl<const Function *> &seen) {
  if (function.isDeclaration())
    return is_contained<std::initializer_list<StringRef>>(
        {"strcmp", "strncmp", "memcmp", "strlen", "abs", "labs"}, function.getName());
  const auto isOwn = [](const Value *pointer) {
    return isa<AllocaInst>(getUnderlyingObject(pointer));
  };
  return !function.isInterposable() &&
         (!seen.insert(&function).second ||
          all_of(instructions(function), [&](const Instruction &instruction) {
            const auto *call = dyn_cast<CallBase>(&instruction);
            // The x87's flags do not come back from other threads.
            if (instruction.isVolatile() || instruction.isAtomic() ||
                instruction.getType()->isX86_FP80Ty() ||
                (isa<FPMathOperator>(instruction) && instruction.getFastMathFlags().any()))
              return false;
            if (const auto *copy = dyn_cast<MemIntrinsic>(&instruction))
              return isOwn(copy->getDest());
            if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
              return intrinsic->isAssumeLikeIntrinsic() ||
                     intrinsic->getIntrinsicID() == Intrinsic::abs ||
                     intrinsic->getIntrinsicID() == Intrinsic::fabs;
            if (call != nullptr)
              return call->getCalledFunction() != nullptr &&
                     (call->getCalledFunction()->isDSOLocal() ||
                      call->getCalledFunction()->isDeclaration()) &&
                     isPure(*call->getCalledFunction(), seen);
            return !instruction.mayWriteToMemory() ||
                   (isa<StoreInst>(instruction) && isOwn(getLoadStorePointerOperand(&instruction)));
          }));
}

/// void merge(left, leftEnd, right, rightEnd, out): glibc's inner loop, with the comparator in it
/// and no branch on its result. Both runs have elements.
Function *makeMerge(Function &comparator, std::uint64_t size) {
  LLVMContext &context = comparator.getContext();
  PointerType *pointer = PointerType::get(context, 0);
  Function *merge = Function::Create(
      FunctionType::get(Type::getVoidTy(context), SmallVector<Type *>(5, pointer), false),
      GlobalValue::InternalLinkage, "parloom.merge", comparator.getParent());
  for (const char *attribute : {"target-cpu", "target-features"})
    if (comparator.hasFnAttribute(attribute))
      merge->addFnAttr(comparator.getFnAttribute(attribute));
  BasicBlock *entry = BasicBlock::Create(context, "", merge);
  BasicBlock *loop = BasicBlock::Create(context, "", merge);
  BasicBlock *rest = BasicBlock::Create(context, "", merge);
  IRBuilder<> builder(entry);
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  const auto cursor = [&](unsigned argument) {
    PHINode *phi = builder.CreatePHI(pointer, 2);
    phi->addIncoming(merge->getArg(argument), entry);
    return phi;
  };
  PHINode *left = cursor(0);
  PHINode *right = cursor(2);
  PHINode *out = cursor(4);
  CallInst *order = builder.CreateCall(&comparator, {left, right});
  order->setIsNoInline();
  order->addFnAttr(Attribute::get(context, comparesForMerge));
  Value *takesLeft = builder.CreateICmpSLE(order, builder.getInt32(0));
  builder.CreateMemCpy(out, Align(1), builder.CreateSelect(takesLeft, left, right), Align(1), size);
  const auto advance = [&](PHINode *phi, Value *moves) {
    Value *next =
        builder.CreatePtrAdd(phi, builder.CreateMul(builder.CreateZExt(moves, builder.getInt64Ty()),
                                                    builder.getInt64(size)));
    phi->addIncoming(next, loop);
    return next;
  };
  Value *nextLeft = advance(left, takesLeft);
  Value *nextRight = advance(right, builder.CreateNot(takesLeft));
  Value *nextOut = advance(out, builder.getTrue());
  Value *hasLeft = builder.CreateICmpNE(nextLeft, merge->getArg(1));
  builder.CreateCondBr(
      builder.CreateAnd(hasLeft, builder.CreateICmpNE(nextRight, merge->getArg(3))), loop, rest);
  builder.SetInsertPoint(rest);
  Value *from = builder.CreateSelect(hasLeft, nextLeft, nextRight);
  Value *end = builder.CreateSelect(hasLeft, merge->getArg(1), merge->getArg(3));
  builder.CreateMemCpy(nextOut, Align(1), from, Align(1),
                       builder.CreatePtrDiff(builder.getInt8Ty(), end, from));
  builder.CreateRetVoid();
  return merge;
}

/// Whether the linker has kept this file's body under the comparator's name.
Value *isOwnBody(IRBuilder<> &builder, Function &comparator) {
  auto *body = new GlobalVariable(
      *comparator.getParent(), builder.getPtrTy(), false, GlobalValue::PrivateLinkage,
      GlobalAlias::create(GlobalValue::PrivateLinkage, "", &comparator), "parloom.comparator");
  body->setExternallyInitialized(true);
  return builder.CreateICmpEQ(builder.CreateLoad(builder.getPtrTy(), body, true), &comparator);
}

} // namespace

ComponentCall asQsort(CallBase &call) {
  auto *comparator = dyn_cast<Function>(call.getArgOperand(3));
  const auto *size = dyn_cast<ConstantInt>(call.getArgOperand(2));
  SmallPtrSet<const Function *, 8> seen;
  ComponentCall found{&call, "qsort"};
  if (comparator == nullptr || comparator->isDeclaration() || comparator->arg_size() != 2 ||
      !comparator->getReturnType()->isIntegerTy(32) ||
      !all_of(comparator->args(),
              [](const Argument &each) { return each.getType()->isPointerTy(); }))
    found.obstacle = "its comparator is not named in the call, or not defined in its file";
  else if (!isPure(*comparator, seen))
    found.obstacle = "its comparator may have side effects";
  else if (size == nullptr || size->isZero() || size->getZExtValue() > largestDirectElement)
    found.obstacle = "its elements have no fixed size of up to 32 bytes";
  if (found.obstacle.empty() && comparator->hasExternalLinkage())
    found.condition = [=](IRBuilder<> &builder, ArrayRef<Value *>) {
      return isOwnBody(builder, *comparator);
    };
  found.arguments = [=, &call](IRBuilder<> &) {
    std::vector<Value *> arguments(call.arg_begin(), call.arg_end());
    arguments.push_back(makeMerge(*comparator, size->getZExtValue()));
    return arguments;
  };
  return found;
}

void inlineComparators(Module &module) {
  SmallVector<CallInst *> calls;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call != nullptr && call->hasFnAttr(comparesForMerge) &&
          call->getCalledFunction() != nullptr && !call->getCalledFunction()->isDeclaration())
        calls.push_back(call);
  for (CallInst *call : calls) {
    ValueToValueMapTy copies;
    Function *copy = CloneFunction(call->getCalledFunction(), copies);
    stripDebugInfo(*copy);
    for (Instruction &instruction : instructions(copy))
      instruction.dropPoisonGeneratingAnnotations();
    call->setCalledFunction(copy);
    InlineFunctionInfo changes;
    if (InlineFunction(*call, changes).isSuccess())
      copy->eraseFromParent();
    else
      copy->setLinkage(GlobalValue::InternalLinkage);
  }
}

} // namespace parloom
