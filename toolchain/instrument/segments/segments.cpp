#include "toolchain/instrument/segments/segments.h"

#include "runtime/profile/segments_abi.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace parloom {
namespace {

std::vector<Function *> functionsOf(Module &module) {
  std::vector<Function *> functions;
  for (Function &function : module)
    if (!function.isDeclarationForLinker() && !function.hasFnAttribute(Attribute::Naked))
      functions.push_back(&function);
  return functions;
}

class Slots {
public:
  explicit Slots(Module &module)
      : module(module), builder(module.getContext()),
        type(StructType::get(builder.getInt64Ty(), builder.getInt64Ty(), builder.getInt32Ty(),
                             builder.getInt32Ty())),
        placeholder(
            new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage, nullptr)) {}

  void count(BasicBlock::iterator before, SegmentId id, Value *amount) {
    builder.SetInsertPoint(before->getParent(), before);
    update(add(0, 0, id, false), [&](Value *sum) {
      return builder.CreateAdd(sum, builder.CreateZExtOrTrunc(amount, sum->getType()));
    });
  }

  void record(BasicBlock::iterator before, SegmentId id, Value *value) {
    builder.SetInsertPoint(before->getParent(), before);
    Value *wide = builder.CreateSExt(value, builder.getInt64Ty());
    Value *slot = add(INT64_MAX, INT64_MIN, id, true);
    update(slot, [&](Value *least) {
      return builder.CreateBinaryIntrinsic(Intrinsic::smin, least, wide);
    });
    update(builder.CreateStructGEP(type, slot, 1), [&](Value *greatest) {
      return builder.CreateBinaryIntrinsic(Intrinsic::smax, greatest, wide);
    });
  }

  /// Adds the table, and the constructor that hands it to the runtime.
  void finish() {
    auto *arrayType = ArrayType::get(type, initial.size());
    auto *slots = new GlobalVariable(module, arrayType, false, GlobalValue::InternalLinkage,
                                     ConstantArray::get(arrayType, initial));
    placeholder->replaceAllUsesWith(slots);
    placeholder->eraseFromParent();
    std::vector<Constant *> fields{slots, builder.getInt64(initial.size())};
    for (const char *section : {segments::instructionSection, segments::functionSection})
      for (const char *end : {"__start_", "__stop_"}) {
        auto *bound =
            new GlobalVariable(module, builder.getInt8Ty(), true, GlobalValue::ExternalWeakLinkage,
                               nullptr, Twine(end) + section);
        bound->setVisibility(GlobalValue::HiddenVisibility);
        fields.push_back(bound);
      }
    fields.push_back(ConstantPointerNull::get(builder.getPtrTy()));
    Constant *contents = ConstantStruct::getAnon(fields);
    auto *table = new GlobalVariable(module, contents->getType(), false,
                                     GlobalValue::InternalLinkage, contents);

    Function *constructor =
        Function::Create(FunctionType::get(builder.getVoidTy(), false),
                         GlobalValue::InternalLinkage, "parloom.segments", module);
    IRBuilder<> body(BasicBlock::Create(module.getContext(), "", constructor));
    body.CreateCall(
        module.getOrInsertFunction("__parloom_segments_load", body.getVoidTy(), body.getPtrTy()),
        table);
    body.CreateRetVoid();
    appendToGlobalCtors(module, constructor, 1);
  }

private:
  Value *add(std::int64_t first, std::int64_t second, SegmentId id, bool isValue) {
    initial.push_back(ConstantStruct::get(type, builder.getInt64(first), builder.getInt64(second),
                                          builder.getInt32(id), builder.getInt32(isValue ? 1 : 0)));
    return builder.CreateConstGEP1_64(type, placeholder, initial.size() - 1);
  }

  void update(Value *field, function_ref<Value *(Value *)> change) {
    builder.CreateStore(change(builder.CreateLoad(builder.getInt64Ty(), field)), field);
  }

  Module &module;
  IRBuilder<> builder;
  StructType *type;
  GlobalVariable *placeholder;
  std::vector<Constant *> initial;
};

void addCounters(Function &function, const Recording &recording, Slots &slots) {
  Type *wide = Type::getInt64Ty(function.getContext());
  for (const auto &[value, id] : recording.values) {
    auto *instruction = dyn_cast<Instruction>(value);
    slots.record(instruction != nullptr ? *instruction->getInsertionPointAfterDef()
                                        : function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(),
                 id, value);
  }
  for (const auto &[copy, id] : recording.copies)
    slots.count(copy->getIterator(), id, cast<MemIntrinsic>(copy)->getLength());
  for (const auto &[loop, id] : recording.entries) {
    BasicBlock *header = loop->getHeader();
    PHINode *isEntry = PHINode::Create(wide, 2, "", header->begin());
    for (BasicBlock *earlier : predecessors(header))
      isEntry->addIncoming(ConstantInt::get(wide, loop->contains(earlier) ? 0 : 1), earlier);
    slots.count(header->getFirstInsertionPt(), id, isEntry);
  }
  for (const auto &[block, id] : recording.blocks)
    slots.count(block->getFirstNonPHIOrDbgOrAlloca(), id, ConstantInt::get(wide, 1));
}

} // namespace

void countSegments(Module &module, const RegionNames &names, const std::filesystem::path &folder,
                   FunctionAnalysisManager &analyses) {
  Slots slots(module);
  std::vector<FunctionSegments> described;
  for (Function *function : functionsOf(module)) {
    Recording recording;
    described.push_back(describeSegments(*function, names, analyses, recording));
    addCounters(*function, recording, slots);
    // Calls of a function that seems to touch no memory could still be merged.
    function->removeFnAttr(Attribute::Memory);
  }
  slots.finish();
  writeSegments(described, folder);
}

void labelSegments(Module &module, const RegionNames &names, FunctionAnalysisManager &analyses) {
  MDBuilder metadata(module.getContext());
  const auto number = [&](std::uint32_t value) {
    return ConstantInt::get(Type::getInt32Ty(module.getContext()), value);
  };
  for (Function *function : functionsOf(module)) {
    Recording recording;
    describeSegments(*function, names, analyses, recording);
    function->setMetadata(LLVMContext::MD_pcsections,
                          metadata.createPCSections({{segments::functionSection,
                                                      {number(recording.blocks.front().second)}}}));
    for (const auto &[block, id] : recording.blocks) {
      MDNode *label = metadata.createPCSections(
          {{segments::instructionSection, {number(segments::endMark), number(id)}}});
      for (Instruction &instruction : *block)
        if (isa<LoadInst, StoreInst, BinaryOperator>(instruction) ||
            isa<MemIntrinsic>(instruction) ||
            (isa<CallBase>(instruction) && isCallRegion(cast<CallBase>(instruction))) ||
            (isa<BranchInst>(instruction) && cast<BranchInst>(instruction).isConditional()))
          instruction.setMetadata(LLVMContext::MD_pcsections, label);
    }
  }
  Slots(module).finish();
}

} // namespace parloom
