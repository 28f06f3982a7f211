#include "toolchain/ir/clones.h"

#include "toolchain/ir/symbols.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace parloom {
namespace {

AttributeList withoutPromises(AttributeList attributes, unsigned arguments, LLVMContext &context) {
  AttributeMask promises;
  for (const Attribute::AttrKind kind :
       {Attribute::Memory, Attribute::WillReturn, Attribute::Speculatable, Attribute::NoFree,
        Attribute::NoCallback, Attribute::MustProgress, Attribute::AllocKind, Attribute::AllocSize,
        Attribute::Builtin, Attribute::NoUndef, Attribute::NonNull, Attribute::Dereferenceable,
        Attribute::DereferenceableOrNull, Attribute::Returned, Attribute::NoCapture,
        Attribute::ReadNone, Attribute::Range})
    promises.addAttribute(kind);
  attributes = attributes.removeFnAttributes(context, promises);
  attributes = attributes.removeRetAttributes(context, promises);
  for (unsigned i = 0; i < arguments; ++i)
    attributes = attributes.removeParamAttributes(context, i, promises);
  return attributes;
}

/// `#pragma clang loop vectorize` also allows the vectorizer to reorder floating-point sums.
bool forcesVectorization(const BasicBlock &block) {
  MDNode *loop = block.getTerminator()->getMetadata(LLVMContext::MD_loop);
  const auto exceeds = [loop](StringRef hint, std::uint64_t least) {
    const MDNode *option = findOptionMDForLoopID(loop, hint);
    return option != nullptr && option->getNumOperands() == 2 &&
           mdconst::extract<ConstantInt>(option->getOperand(1))->getZExtValue() > least;
  };
  return exceeds("llvm.loop.vectorize.enable", 0) || exceeds("llvm.loop.vectorize.width", 1);
}

} // namespace

bool roundsByBlock(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    return isa<FPMathOperator>(instruction) &&
           (instruction.hasAllowContract() || instruction.hasAllowReassoc());
  });
}

StringRef obstacleIn(const Function &function) {
  if (function.hasFnAttribute(Attribute::Naked) || function.isPresplitCoroutine())
    return "cannot track";
  // A table of labels would lead from the copy back into the original.
  if (any_of(function, [](const BasicBlock &block) { return block.hasAddressTaken(); }))
    return "meets a computed goto in";
  if (roundsByBlock(function))
    return "could round differently under fast math or -ffp-contract=fast in";
  if (any_of(function, forcesVectorization) &&
      any_of(instructions(function), [](const Instruction &own) {
        return isa<PHINode>(own) && own.getType()->isFPOrFPVectorTy();
      }))
    return "could round differently under a vectorize pragma in";
  return "";
}

bool isBoundHere(const GlobalValue &callee) {
  const Module &module = *callee.getParent();
  const bool isLibrary =
      module.getPICLevel() != PICLevel::NotPIC && module.getPIELevel() == PIELevel::Default;
  return callee.hasLocalLinkage() ||
         (isLibrary && callee.isDSOLocal() && callee.canBenefitFromLocalAlias());
}

Function *copyFunction(Function &function, StringRef suffix) {
  ValueToValueMapTy copies;
  Function *copy = CloneFunction(&function, copies);
  copy->setName(Twine(symbolOf(function)) + suffix);
  copy->setLinkage(GlobalValue::InternalLinkage);
  copy->setSection("");
  copy->setAttributes(withoutPromises(copy->getAttributes(), copy->arg_size(), copy->getContext()));
  return copy;
}

void dropPromises(CallBase &call) {
  call.setAttributes(withoutPromises(call.getAttributes(), call.arg_size(), call.getContext()));
  call.setMetadata(LLVMContext::MD_callees, nullptr);
}

} // namespace parloom
