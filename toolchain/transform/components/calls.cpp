#include "toolchain/transform/components/calls.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace parloom {
namespace {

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
                instruction.getType()->isX86_FP80Ty())
              return false;
            if (const auto *copy = dyn_cast<MemIntrinsic>(&instruction))
              return isOwn(copy->getDest());
            if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
              return intrinsic->isAssumeLikeIntrinsic() ||
                     intrinsic->getIntrinsicID() == Intrinsic::abs ||
                     intrinsic->getIntrinsicID() == Intrinsic::fabs;
            if (call != nullptr)
              return call->getCalledFunction() != nullptr &&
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
  Value *takesLeft =
      builder.CreateICmpSLE(builder.CreateCall(&comparator, {left, right}), builder.getInt32(0));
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
  found.arguments = [=, &call](IRBuilder<> &) {
    std::vector<Value *> arguments(call.arg_begin(), call.arg_end());
    arguments.push_back(makeMerge(*comparator, size->getZExtValue()));
    return arguments;
  };
  return found;
}

/// On a range of a pointer or a vector, in ascending order.
std::optional<ComponentCall> asStandardSort(CallBase &call, StringRef symbol) {
  // In the order of key_kind in the task sort_keys.
  constexpr std::array<StringRef, 8> types{
      "int",   "unsigned int", "long",      "unsigned long",
      "float", "double",       "long long", "unsigned long long"};
  const std::string name = demangle(symbol);
  SmallVector<StringRef> parts;
  if (!Regex(R"(^void std::(sort|stable_sort)<(__gnu_cxx::__normal_iterator<)?([^*,]*)(\*?)(.))")
           .match(name, &parts))
    return std::nullopt;
  ComponentCall found{&call, "std_" + parts[1].str()};
  const auto *type = find(types, parts[3]);
  if (type == types.end() || parts[4].empty() || parts[5] != (parts[2].empty() ? ">" : ",") ||
      call.arg_size() != 2 ||
      count(StringRef(name).rsplit('(').second, ',') != (parts[2].empty() ? 1 : 5)) {
    found.obstacle =
        "it has a comparator, or sorts other than numbers of 4 or 8 bytes in an array or vector";
    return found;
  }
  const auto kind =
      static_cast<unsigned>(type - types.begin()) - (type - types.begin() >= 6 ? 4 : 0);
  found.arguments = [=, &call](IRBuilder<> &builder) {
    Type *key = kind == 0 || kind == 1 || kind == 4 ? builder.getInt32Ty() : builder.getInt64Ty();
    return std::vector<Value *>{
        call.getArgOperand(0),
        builder.CreatePtrDiff(key, call.getArgOperand(1), call.getArgOperand(0)),
        builder.getInt32(kind)};
  };
  if (kind >= 4)
    found.condition = [](IRBuilder<> &builder, ArrayRef<Value *> arguments) -> Value * {
      return builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                                    "__parloom_has_plain_floats", builder.getInt1Ty(),
                                    builder.getPtrTy(), builder.getInt64Ty(), builder.getInt32Ty()),
                                arguments);
    };
  return found;
}

} // namespace

std::optional<ComponentCall> asComponentCall(CallBase &call) {
  const Function *callee = call.getCalledFunction();
  if (callee == nullptr || call.isMustTailCall())
    return std::nullopt;
  StringRef name = callee->getName();
  if (name == "qsort" && callee->isDeclaration() && call.arg_size() == 4)
    return asQsort(call);
  if (name.starts_with("_ZSt4sortI") || name.starts_with("_ZSt11stable_sortI"))
    return asStandardSort(call, name);
  if (!callee->isDeclaration() || !name.consume_front("parloom_"))
    return std::nullopt;
  return ComponentCall{&call, name.str(), "", [&call](IRBuilder<> &) {
                         return std::vector<Value *>(call.arg_begin(), call.arg_end());
                       }};
}

} // namespace parloom
