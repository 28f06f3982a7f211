#include "toolchain/transform/loops/kernel.h"

#include "toolchain/analysis/loops/inductions.h"
#include "toolchain/ir/runtime_calls.h"
#include "toolchain/transform/loops/ordered_values.h"
#include "toolchain/transform/loops/outlining.h"
#include "toolchain/transform/loops/summary_marks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace parloom {
namespace {

/// Every field of the guard's tables has 64 bits.
template <typename Row>
std::array<Constant *, 2> tableOf(Module &module, const std::vector<Row> &rows) {
  const ArrayRef words(reinterpret_cast<const std::uint64_t *>(rows.data()),
                       rows.size() * sizeof(Row) / sizeof(std::uint64_t));
  return listOf(module, ConstantDataArray::get(module.getContext(), words), rows.size());
}

class KernelBuilder {
public:
  KernelBuilder(LoopCopy &copy, const ProvedLoop &proved, const Dispatch &dispatch)
      : copy(copy), proved(proved), dispatch(dispatch), host(copy.function()),
        builder(host.getContext()) {}

  SmallVector<Constant *> build() {
    loadPiece();
    startInductions();
    Value *iteration = countPiece();
    shiftScratch();
    BasicBlock *done = std::exchange(copy.exit, copy.exit->splitBasicBlock(copy.exit->begin()));
    copy.changed();
    const Results results(copy, proved.carried, piece, done->getTerminator());
    Function *merge = results.buildMerge();
    const OrderedPart ordered =
        takeOutOrdered(copy, proved.carried.ordered, results, iteration, piece.log);
    CallInst *call = outlineLoop(copy, "threads");
    if (call == nullptr)
      throw Unsafe{"unsupported", "it cannot be moved out of its function"};
    Function *kernel = callThroughRuntime(*call, results.merged);
    checkFixedPlaces();

    const auto orZero = [this](Constant *function) {
      return function != nullptr ? function : builder.getInt64(0);
    };
    const GuardTables &tables = proved.memory.tables;
    Module &module = *host.getParent();
    SmallVector<Constant *> fields{
        kernel,
        orZero(merge),
        orZero(ordered.replay),
        builder.getInt64(host.getDataLayout().getTypeAllocSize(results.type())),
        builder.getInt64(ordered.logBytes),
        builder.getInt64(tables.terms.parameters.size())};
    for (const auto &list : {tableOf(module, tables.terms.table), tableOf(module, tables.accesses),
                             tableOf(module, tables.conditions), tableOf(module, tables.privates)})
      append_range(fields, list);
    return fields;
  }

private:
  AllocaInst *newSlot(Type *type) { return new AllocaInst(type, 0, "", host.front().begin()); }

  void loadPiece() {
    pieceAddress = newSlot(builder.getPtrTy());
    builder.SetInsertPoint(copy.guard->getTerminator());
    // A stand-in for the kernel's argument, of which the optimizer can assume nothing.
    pieceAddress = builder.CreateLoad(builder.getPtrTy(), pieceAddress);
    builder.SetInsertPoint(copy.entry->getTerminator());
    const auto field = [this](Type *type, std::size_t offset) {
      return builder.CreateLoad(
          type, builder.CreateConstGEP1_64(builder.getInt8Ty(), pieceAddress, offset));
    };
    piece = {field(builder.getInt64Ty(), offsetof(abi::Piece, begin)),
             field(builder.getInt64Ty(), offsetof(abi::Piece, end)),
             field(builder.getPtrTy(), offsetof(abi::Piece, shifts)),
             field(builder.getPtrTy(), offsetof(abi::Piece, log)),
             field(builder.getPtrTy(), offsetof(abi::Piece, result))};
  }

  void startInductions() {
    ScalarEvolution &evolution = copy.evolution();
    SCEVExpander expander(evolution, host.getDataLayout(), "piece", false);
    SmallVector<Value *> starts;
    for (PHINode *phi : proved.carried.inductions) {
      const SCEVAddRecExpr *induction = inductionOf(*phi, copy);
      if (induction == nullptr)
        throw Unsafe{"unsupported", "a counter of it cannot be computed ahead"};
      starts.push_back(expander.expandCodeFor(
          induction->evaluateAtIteration(evolution.getSCEV(piece.begin), evolution), phi->getType(),
          copy.entry->getTerminator()));
    }
    for (const auto [phi, start] : zip(proved.carried.inductions, starts))
      phi->setIncomingValueForBlock(copy.entry, start);
  }

  Value *countPiece() {
    auto *back = cast<BranchInst>(copy.loop().getLoopLatch()->getTerminator());
    builder.SetInsertPoint(copy.header, copy.header->begin());
    PHINode *iteration = builder.CreatePHI(builder.getInt64Ty(), 2);
    builder.SetInsertPoint(back);
    Value *next = builder.CreateNUWAdd(iteration, builder.getInt64(1));
    iteration->addIncoming(piece.begin, copy.entry);
    iteration->addIncoming(next, back->getParent());
    back->setCondition(builder.CreateICmp(back->getSuccessor(0) == copy.header ? CmpInst::ICMP_NE
                                                                               : CmpInst::ICMP_EQ,
                                          next, piece.end));
    return iteration;
  }

  void shiftScratch() {
    for (const auto [index, uses] : enumerate(proved.memory.scratch)) {
      builder.SetInsertPoint(copy.entry->getTerminator());
      Value *shift =
          builder.CreateLoad(builder.getInt64Ty(),
                             builder.CreateConstGEP1_64(builder.getInt64Ty(), piece.shifts, index));
      for (Use *use : uses) {
        auto *user = cast<Instruction>(use->getUser());
        // The copy is another object, so its address must not derive from the array's pointer.
        Value *array = const_cast<Value *>(getUnderlyingObject(*use, 0));
        const bool isFixedArray = copy.isOutside(array);
        builder.SetInsertPoint(isFixedArray ? copy.entry->getTerminator() : user);
        Value *from =
            builder.CreatePtrToInt(isFixedArray ? array : use->get(), builder.getInt64Ty());
        Value *moved = builder.CreateIntToPtr(builder.CreateAdd(from, shift), builder.getPtrTy());
        builder.SetInsertPoint(user);
        *use =
            isFixedArray
                ? builder.CreatePtrAdd(
                      moved,
                      builder.CreateSub(builder.CreatePtrToInt(*use, builder.getInt64Ty()), from))
                : moved;
        user->setMetadata(LLVMContext::MD_alias_scope, nullptr);
        user->setMetadata(LLVMContext::MD_noalias, nullptr);
      }
    }
  }

  /// Passes the call's arguments through memory, and returns the function that takes them there.
  Function *callThroughRuntime(CallInst &call, Value *result) {
    auto *inputsType = StructType::get(host.getContext(), call.getFunctionType()->params());
    Value *inputs = newSlot(inputsType);
    Function *kernel = createLike(
        host,
        FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getPtrTy()}, false),
        host.getName() + ".piece");
    IRBuilder<> inside(BasicBlock::Create(host.getContext(), "", kernel));
    builder.SetInsertPoint(&call);
    SmallVector<Value *> arguments;
    for (const auto [index, input] : enumerate(call.args())) {
      if (input == pieceAddress) {
        arguments.push_back(kernel->getArg(1));
        continue;
      }
      builder.CreateStore(input, builder.CreateStructGEP(inputsType, inputs, index));
      arguments.push_back(inside.CreateLoad(
          input->getType(), inside.CreateStructGEP(inputsType, kernel->getArg(0), index)));
    }
    inside.CreateCall(call.getCalledFunction(), arguments);
    inside.CreateRetVoid();

    const std::vector<Value *> &values = proved.memory.tables.terms.parameters;
    Value *parameters = newSlot(ArrayType::get(builder.getInt64Ty(), values.size()));
    for (const auto [index, value] : enumerate(values))
      builder.CreateStore(
          builder.CreateFreeze(value->getType()->isPointerTy()
                                   ? builder.CreatePtrToInt(value, builder.getInt64Ty())
                                   : builder.CreateSExt(value, builder.getInt64Ty())),
          builder.CreateConstGEP1_64(builder.getInt64Ty(), parameters, index));
    fallBackUnless(callRuntime(builder, "__parloom_loop_run", builder.getInt32Ty(),
                               {dispatch.descriptor, proved.trips, parameters, inputs, result}),
                   call);
    call.eraseFromParent();
    return kernel;
  }

  void fallBackUnless(Value *succeeded, Instruction &next) {
    BasicBlock *before = next.getParent();
    BasicBlock *rest = before->splitBasicBlock(&next);
    builder.SetInsertPoint(before->getTerminator());
    ReplaceInstWithInst(
        before->getTerminator(),
        BranchInst::Create(rest, dispatch.plain, builder.CreateIsNotNull(succeeded)));
  }

  void checkFixedPlaces() {
    for (const FixedPlace &place : copy.fixedPlaces) {
      if (place.isReadable)
        continue;
      builder.SetInsertPoint(place.load);
      Value *address = builder.CreateFreeze(place.load->getPointerOperand());
      place.load->setOperand(0, address);
      const std::uint64_t bytes = host.getDataLayout().getTypeStoreSize(place.load->getType());
      fallBackUnless(callRuntime(builder, "__parloom_is_readable", builder.getInt32Ty(),
                                 {address, builder.getInt64(bytes)}),
                     *place.load);
    }
  }

  LoopCopy &copy;
  const ProvedLoop &proved;
  const Dispatch &dispatch;
  Function &host;
  IRBuilder<> builder;
  Value *pieceAddress = nullptr;
  PieceValues piece{};
};

} // namespace

SmallVector<Constant *> buildKernel(LoopCopy &copy, const ProvedLoop &proved,
                                    const Dispatch &dispatch) {
  return KernelBuilder(copy, proved, dispatch).build();
}

} // namespace parloom
