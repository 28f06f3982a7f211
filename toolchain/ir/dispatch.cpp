#include "toolchain/ir/dispatch.h"

#include "toolchain/ir/runtime_calls.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr StringLiteral beginEntry = "__parloom_loop_begin";
constexpr unsigned loopFields = sizeof(abi::Loop) / sizeof(std::uint64_t);

ConstantInt *numberOf(abi::Way way, LLVMContext &context) {
  return ConstantInt::get(Type::getInt32Ty(context), static_cast<unsigned>(way));
}

SmallVector<CallInst *> choicesIn(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (runtimeEntryOf(instruction) == beginEntry)
      calls.push_back(cast<CallInst>(&instruction));
  return calls;
}

} // namespace

Dispatch::Dispatch(Loop &loop) {
  BasicBlock *before = loop.getLoopPreheader();
  const Instruction *back = loop.getLoopLatch()->getTerminator();
  BasicBlock *exit = back->getSuccessor(back->getSuccessor(0) == loop.getHeader() ? 1 : 0);
  plain = before->splitBasicBlock(before->getTerminator());
  // The loop keeps a preheader to itself when other ways fall back on `plain`.
  plain->splitBasicBlock(plain->getTerminator());
  before->getTerminator()->eraseFromParent();

  IRBuilder<> builder(before);
  builder.SetCurrentDebugLocation(loop.getStartLoc());
  descriptor =
      new GlobalVariable(*before->getModule(), ArrayType::get(builder.getPtrTy(), loopFields),
                         false, GlobalValue::InternalLinkage, nullptr, "parloom.loop");
  descriptor->setInitializer(Constant::getNullValue(descriptor->getValueType()));
  // Its counter is written at every entry, and must not slow down the readers of a neighbour.
  descriptor->setAlignment(Align(64));
  Value *way = callRuntime(builder, beginEntry, builder.getInt32Ty(), {descriptor});
  choice = builder.CreateSwitch(way, plain);

  builder.SetInsertPoint(exit, exit->getFirstInsertionPt());
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(builder.CreateIsNotNull(way), builder.GetInsertPoint(), false));
  callRuntime(builder, "__parloom_loop_end", builder.getVoidTy(), {descriptor});
}

void Dispatch::add(abi::Way way, BasicBlock *start) {
  choice->addCase(numberOf(way, start->getContext()), start);
}

void Dispatch::remove(abi::Way way) {
  choice->removeCase(choice->findCaseValue(numberOf(way, choice->getContext())));
  EliminateUnreachableBlocks(*choice->getFunction(), nullptr, true);
}

void Dispatch::describe(const std::string &name, const PlannedLoop &planned,
                        ArrayRef<Constant *> threadFields) {
  IRBuilder<> builder(choice);
  std::uint64_t ways = 0;
  for (const auto &way : choice->cases())
    ways |= std::uint64_t{1} << way.getCaseValue()->getZExtValue();
  SmallVector<Constant *> fields{builder.getInt64(0),
                                 builder.CreateGlobalString(name),
                                 builder.getInt64(ways),
                                 builder.getInt64(planned.entryNs),
                                 builder.getInt64(planned.trips),
                                 builder.getInt64(0)};
  append_range(fields, threadFields);
  fields.resize(loopFields, builder.getInt64(0));
  for (Constant *&field : fields)
    if (!field->getType()->isPointerTy())
      field = ConstantExpr::getIntToPtr(field, builder.getPtrTy());
  descriptor->setInitializer(
      ConstantArray::get(cast<ArrayType>(descriptor->getValueType()), fields));
}

void removeDispatch(Function &function) {
  const SmallVector<CallInst *> calls = choicesIn(function);
  for (CallInst *call : calls) {
    replaceAndRecursivelySimplify(call, numberOf(abi::Way::Unwatched, call->getContext()));
    call->eraseFromParent();
  }
  if (calls.empty())
    return;
  // Folding one branch can settle the phi on which the next depends.
  while (removeUnreachableBlocks(function))
    for (BasicBlock &block : function)
      SimplifyInstructionsInBlock(&block);
}

void addSkipping(Module &module) {
  for (Function &function : module)
    for (CallInst *call : choicesIn(function)) {
      IRBuilder<> builder(call);
      Value *counter = call->getArgOperand(0);
      LoadInst *left = builder.CreateLoad(builder.getInt64Ty(), counter);
      left->setAtomic(AtomicOrdering::Monotonic);
      Instruction *skipping = nullptr;
      Instruction *asking = nullptr;
      SplitBlockAndInsertIfThenElse(builder.CreateICmpSGT(left, builder.getInt64(0)), call,
                                    &skipping, &asking);
      builder.SetInsertPoint(call);
      PHINode *way = builder.CreatePHI(call->getType(), 2);
      call->replaceAllUsesWith(way);
      call->moveBefore(asking);
      way->addIncoming(call, asking->getParent());
      way->addIncoming(numberOf(abi::Way::Unwatched, call->getContext()), skipping->getParent());
      builder.SetInsertPoint(skipping);
      builder.CreateStore(builder.CreateSub(left, builder.getInt64(1)), counter)
          ->setAtomic(AtomicOrdering::Monotonic);
    }
}

} // namespace parloom
