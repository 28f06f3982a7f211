#include "toolchain/instrument/shadow_checks.h"

#include "runtime/abi.h"
#include "toolchain/instrument/private_guards.h"
#include "toolchain/instrument/range_guards.h"
#include "toolchain/ir/runtime_calls.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LCSSA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

using namespace llvm;

namespace parloom {
namespace {

/// Addresses relative to %gs, which holds the distance to the shadow.
constexpr unsigned shadowAddressSpace = 256;

/// Whether the first access's check makes the second's needless, where both use the same bytes.
bool covers(const Access &first, const Access &second) {
  return first.kind == second.kind || first.kind == Access::Write;
}

/// Drops the checks of bytes that a dominating access has checked.
void dropRepeatedChecks(Function &function, std::vector<Access> &accesses) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  // A tail takes bytes away from the body, which must then claim them again.
  SmallPtrSet<const Loop *, 4> loopsWithTails;
  for (const Instruction &instruction : instructions(function))
    if (mayRunTail(instruction)) {
      loopsWithTails.insert(nullptr);
      for (const Loop *loop = loops.getLoopFor(instruction.getParent()); loop != nullptr;
           loop = loop->getParentLoop())
        loopsWithTails.insert(loop);
    }
  const auto staysChecked = [&](const Instruction *first, const Instruction *second) {
    const Loop *around = loops.getLoopFor(first->getParent());
    while (around != nullptr && !around->contains(second))
      around = around->getParentLoop();
    return !loopsWithTails.contains(around) && dominators.dominates(first, second);
  };

  DenseMap<std::pair<Value *, Value *>, SmallVector<Access, 2>> checked;
  erase_if(accesses, [&](const Access &access) {
    if (access.mask != nullptr || access.kind == Access::Owner)
      return false;
    auto &earlier = checked[{access.address, access.size}];
    if (any_of(earlier, [&](const Access &first) {
          return covers(first, access) && staysChecked(first.instruction, access.instruction);
        }))
      return true;
    earlier.push_back(access);
    return false;
  });
}

/// Whether the function keeps values in vector registers that are no wider than the runtime's.
bool usesOnlySse(const Function &function) {
  return !function.getFnAttribute("target-features").getValueAsString().contains("+avx") &&
         any_of(instructions(function), IsaPred<FPMathOperator>);
}

void addCheck(const Access &access, bool keepsSse) {
  IRBuilder<> builder(access.instruction);
  Value *size = builder.CreateZExtOrTrunc(access.size, builder.getInt64Ty());
  const std::uint64_t bytes = access.fixedSize().value_or(UINT64_MAX);
  if (bytes > widestInlineCheck) {
    callRuntime(builder, access.kind == Access::Read ? "__parloom_read" : "__parloom_write",
                builder.getVoidTy(), {access.address, size});
  } else if (bytes != 0) {
    constexpr StringLiteral entries[] = {"__parloom_load", "__parloom_store", "__parloom_add"};
    builder.SetInsertPoint(insertColdPath(isFirstAccess(builder, access), access.instruction));
    if (keepsSse && access.kind != Access::Add)
      callColdRuntime(builder, (entries[access.kind] + "_sse").str(), {access.address, size},
                      CallingConv::PreserveAll);
    else
      callColdRuntime(builder, entries[access.kind], {access.address, size});
  }
}

void addMaskedCheck(Access access) {
  if (!access.address->getType()->isVectorTy()) {
    // Usually the whole vector is seen, whatever the mask.
    IRBuilder<> builder(access.instruction);
    const unsigned lanes = cast<FixedVectorType>(access.mask->getType())->getNumElements();
    Value *size = builder.CreateMul(access.size, builder.getInt64(lanes));
    access.instruction = insertColdPath(
        isFirstAccess(builder, {nullptr, access.kind, access.address, size}), access.instruction);
  }
  for (const Access &lane : splitLanes(access))
    addCheck(lane, false);
}

void loadThroughRuntime(const Access &owner) {
  IRBuilder<> builder(owner.instruction);
  owner.instruction->replaceAllUsesWith(
      callRuntime(builder, "__parloom_load_owner", builder.getPtrTy(), {owner.address}));
  owner.instruction->eraseFromParent();
}

} // namespace

Value *isFirstAccess(IRBuilderBase &builder, const Access &access) {
  const std::uint64_t bytes = cast<ConstantInt>(access.size)->getZExtValue();
  std::uint8_t bits = access.kind == Access::Read ? abi::Read : abi::Written;
  if (access.kind == Access::Add)
    bits = bytes == 4 ? abi::Counter4 : abi::Counter8;
  Value *shadow = builder.CreateAddrSpaceCast(access.address, builder.getPtrTy(shadowAddressSpace));
  // A wide access takes one branch, on all of its words together.
  const std::uint64_t width = std::min<std::uint64_t>(bit_floor(bytes), 8);
  Type *word = builder.getIntNTy(8 * width);
  Value *common = nullptr;
  for (std::uint64_t offset = 0; offset < bytes; offset += width) {
    Value *part = builder.CreateAlignedLoad(
        word,
        builder.CreateConstGEP1_64(builder.getInt8Ty(), shadow, std::min(offset, bytes - width)),
        Align(1));
    common = common != nullptr ? builder.CreateAnd(common, part) : part;
  }
  Value *wanted = builder.getInt(APInt::getSplat(8 * width, APInt(8, bits)));
  return builder.CreateICmpNE(bits == abi::Written ? common : builder.CreateAnd(common, wanted),
                              wanted);
}

std::vector<Access> splitLanes(const Access &masked) {
  std::vector<Access> lanes;
  const unsigned count = cast<FixedVectorType>(masked.mask->getType())->getNumElements();
  for (unsigned lane = 0; lane < count; ++lane) {
    IRBuilder<> builder(masked.instruction);
    Instruction *place = SplitBlockAndInsertIfThen(builder.CreateExtractElement(masked.mask, lane),
                                                   masked.instruction, false);
    builder.SetInsertPoint(place);
    Value *address =
        masked.address->getType()->isVectorTy()
            ? builder.CreateExtractElement(masked.address, lane)
            : builder.CreatePtrAdd(masked.address,
                                   builder.CreateMul(masked.size, builder.getInt64(lane)));
    lanes.push_back({place, masked.kind, address, masked.size});
  }
  return lanes;
}

void stopAtUnknown(ArrayRef<Instruction *> instructions) {
  for (Instruction *instruction : instructions) {
    IRBuilder<> builder(instruction);
    if (const auto *intrinsic = dyn_cast<IntrinsicInst>(instruction))
      callStop(builder, "uses", intrinsic->getCalledFunction()->getName());
    else if (isa<CallBase>(instruction))
      callStop(builder, "runs inline assembly");
    else
      callStop(builder, "cannot track the instruction", instruction->getOpcodeName());
  }
}

void addShadowChecks(Function &function, bool isClone, FunctionAnalysisManager &analyses) {
  analyses.invalidate(function, PreservedAnalyses::none());
  analyses.invalidate(function, LoopSimplifyPass().run(function, analyses));
  analyses.invalidate(function, LCSSAPass().run(function, analyses));
  auto [accesses, unknown] = findAccesses(function, analyses.getResult<AAManager>(function),
                                          analyses.getResult<TargetLibraryAnalysis>(function));
  stopAtUnknown(unknown);
  erase_if(accesses, [](const Access &access) { return access.isOnOwnStack(); });
  dropRepeatedChecks(function, accesses);
  addPrivateGuards(function, accesses, isClone);
  analyses.invalidate(function, PreservedAnalyses::none());
  addRangeGuards(function, accesses, analyses);
  analyses.invalidate(function, PreservedAnalyses::none());
  const bool keepsSse = usesOnlySse(function);
  for (const Access &access : accesses) {
    if (access.kind == Access::Owner)
      loadThroughRuntime(access);
    else if (access.mask != nullptr)
      addMaskedCheck(access);
    else
      addCheck(access, keepsSse);
  }
}

} // namespace parloom
