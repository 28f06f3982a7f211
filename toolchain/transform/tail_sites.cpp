#include "toolchain/transform/tail_sites.h"

#include "toolchain/analysis/normal_flow.h"
#include "toolchain/analysis/sites.h"
#include "toolchain/ir/runtime_calls.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {

bool isPinned(const Instruction &instruction) {
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  return isa<AllocaInst, ReturnInst, ResumeInst, UnreachableInst>(instruction) ||
         instruction.isEHPad() || instruction.hasMetadata(invariantMark) ||
         runtimeEntryOf(instruction) == sharedLocalEntry ||
         instruction.getParent()->getTerminatingMustTailCall() != nullptr ||
         (intrinsic != nullptr &&
          is_contained({Intrinsic::stacksave, Intrinsic::vastart, Intrinsic::frameaddress,
                        Intrinsic::returnaddress, Intrinsic::addressofreturnaddress,
                        Intrinsic::stackrestore, Intrinsic::eh_typeid_for},
                       intrinsic->getIntrinsicID()));
}

TailInstructions findTail(Function &function, const SiteSet &listed) {
  TailInstructions tail;
  for (const auto &[site, ordinal] : numberSites(function))
    if (listed.contains(ordinal) && !isPinned(*site))
      tail.insert(site);

  TailInstructions feeding = tail;
  for (std::size_t i = 0; i < feeding.size(); ++i)
    for (Value *operand : feeding[i]->operands())
      if (auto *source = dyn_cast<Instruction>(operand);
          source != nullptr && !isSite(*source) && !isPinned(*source))
        feeding.insert(source);

  const NormalFlow flow(function);
  const auto isTail = [&tail](Value *value) { return tail.contains(dyn_cast<Instruction>(value)); };
  for (std::size_t before = 0; before != tail.size();) {
    before = tail.size();
    for (Instruction *instruction : reverse(feeding)) {
      const auto *phi = dyn_cast<PHINode>(instruction);
      if (any_of(instruction->operands(), isTail) ||
          (phi != nullptr && any_of(flow.selectorsOf(*phi), isTail)))
        tail.insert(instruction);
    }
  }
  return tail;
}

} // namespace parloom
