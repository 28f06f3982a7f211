#include "toolchain/transform/polly/fitting.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <array>

using namespace llvm;

namespace parloom {
namespace {

constexpr std::array gompNames{"GOMP_parallel_loop_runtime_start", "GOMP_loop_runtime_next",
                               "GOMP_loop_end_nowait", "GOMP_parallel_end"};

void addDebugScope(Function &function, const DISubprogram &parent) {
  DIBuilder builder(*function.getParent(), false, parent.getUnit());
  DISubprogram *scope = builder.createFunction(
      parent.getUnit(), function.getName(), function.getName(), parent.getFile(), parent.getLine(),
      parent.getType(), parent.getScopeLine(), DINode::FlagArtificial,
      DISubprogram::toSPFlags(true, true, true));
  builder.finalizeSubprogram(scope);
  function.setSubprogram(scope);

  DenseMap<const MDNode *, MDNode *> moved;
  const auto rescope = [&](const DebugLoc &location) {
    return DebugLoc::replaceInlinedAtSubprogram(location, *scope, function.getContext(), moved);
  };
  for (Instruction &instruction : instructions(function)) {
    if (instruction.getDebugLoc())
      instruction.setDebugLoc(rescope(instruction.getDebugLoc()));
    updateLoopMetadataDebugLocations(instruction, [&](Metadata *operand) -> Metadata * {
      const auto *location = dyn_cast_or_null<DILocation>(operand);
      return location != nullptr ? rescope(location).get() : operand;
    });
  }
}

GlobalVariable *addStatic(Module &module, Type *type, const Twine &name) {
  return new GlobalVariable(module, type, false, GlobalValue::InternalLinkage,
                            Constant::getNullValue(type), name);
}

} // namespace

GompRedirection::GompRedirection(Module &module) : module(module) {
  for (const char *name : gompNames) {
    hidden.push_back(module.getNamedValue(name));
    if (hidden.back() != nullptr)
      hidden.back()->setName("");
  }
}

GompRedirection::~GompRedirection() {
  for (const auto [name, own] : zip(gompNames, hidden)) {
    if (Function *declared = module.getFunction(name)) {
      auto *entry = cast<Function>(
          module.getOrInsertFunction(std::string("__parloom_") + name, declared->getFunctionType())
              .getCallee());
      entry->setDoesNotThrow();
      entry->addFnAttr(Attribute::NonLazyBind);
      declared->replaceAllUsesWith(entry);
      declared->eraseFromParent();
    }
    if (own != nullptr)
      own->setName(name);
  }
}

void adoptSubfunction(Function &subfunction, const Function &parent) {
  subfunction.addFnAttrs(AttrBuilder(parent.getContext(), parent.getAttributes().getFnAttrs()));
  if (const DISubprogram *scope = parent.getSubprogram())
    addDebugScope(subfunction, *scope);
}

void makeBuffersStatic(const GeneratedCode &code) {
  if (code.buffers.empty())
    return;
  Function &function = *code.check->getFunction();
  Module &module = *function.getParent();
  for (AllocaInst *buffer : code.buffers) {
    GlobalVariable *memory = addStatic(module, buffer->getAllocatedType(), "parloom.packed");
    memory->setAlignment(buffer->getAlign());
    buffer->replaceAllUsesWith(memory);
    buffer->eraseFromParent();
  }

  IRBuilder<> builder(function.getEntryBlock().getTerminator());
  GlobalVariable *inUse = addStatic(module, builder.getInt8Ty(), "parloom.packing");
  Value *isOurs = builder.CreateIsNull(builder.CreateAtomicRMW(
      AtomicRMWInst::Xchg, inUse, builder.getInt8(1), Align(1), AtomicOrdering::Acquire));
  builder.SetInsertPoint(code.check);
  code.check->setCondition(builder.CreateAnd(code.check->getCondition(), isOurs));

  for (BasicBlock *block : to_vector(make_pointer_range(function)))
    if (auto *exit = dyn_cast<ReturnInst>(block->getTerminator())) {
      builder.SetInsertPoint(SplitBlockAndInsertIfThen(isOurs, exit, false));
      builder.CreateStore(builder.getInt8(0), inUse)->setAtomic(AtomicOrdering::Release);
    }
}

} // namespace parloom
