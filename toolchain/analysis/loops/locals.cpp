#include "toolchain/analysis/loops/locals.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

bool marks(const Instruction &instruction, Intrinsic::ID marker, const AllocaInst &slot) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call != nullptr && call->getIntrinsicID() == marker && call->getArgOperand(1) == &slot;
}

/// Whether every way from `start` to the next iteration passes an end.
bool endsInIteration(const Instruction &start, const Loop &loop,
                     function_ref<bool(const Instruction &)> isEnd) {
  SmallVector<const Instruction *> pending{&start};
  SmallPtrSet<const BasicBlock *, 16> seen;
  while (!pending.empty()) {
    const Instruction *from = pending.pop_back_val();
    const BasicBlock *block = from->getParent();
    if (std::any_of(from->getIterator(), block->end(), isEnd))
      continue;
    if (block == loop.getLoopLatch())
      return false;
    for (const BasicBlock *next : successors(block))
      if (loop.contains(next) && seen.insert(next).second)
        pending.push_back(&next->front());
  }
  return true;
}

/// Whether the loop gets at the variable only through its address and constant distances from it.
/// Only those can be pointed at a thread's own copy.
bool isReachedPlainly(AllocaInst &slot, const Loop &loop) {
  SmallVector<std::pair<Instruction *, bool>> pending{{&slot, true}};
  SmallPtrSet<const Instruction *, 16> seen;
  while (!pending.empty()) {
    const auto [value, isPlain] = pending.pop_back_val();
    for (User *user : value->users()) {
      auto *instruction = cast<Instruction>(user);
      if (loop.contains(instruction) && !isPlain)
        return false;
      if (!loop.contains(instruction) && !isa<LoadInst>(instruction) &&
          seen.insert(instruction).second)
        pending.emplace_back(instruction, isPlain && isa<GetElementPtrInst>(instruction));
    }
  }
  return true;
}

/// An array of variable length is released in its iteration. What alloca() gives lasts until the
/// function returns.
void requireReleased(const AllocaInst &slot, const LoopCopy &copy, const Wording &wording) {
  const auto releases = [&](const Instruction &own) {
    const auto *restore = dyn_cast<IntrinsicInst>(&own);
    if (restore == nullptr || restore->getIntrinsicID() != Intrinsic::stackrestore)
      return false;
    const auto *save = dyn_cast<IntrinsicInst>(restore->getArgOperand(0));
    return save != nullptr && !copy.isOutside(save) && copy.dominators().dominates(save, &slot);
  };
  if (!endsInIteration(slot, copy.loop(), releases))
    throw Unsafe{"side-effect", "it allocates on the stack at " + wording.lineOf(slot)};
}

} // namespace

void findLocals(LoopCopy &copy, const Wording &wording) {
  const Loop &loop = copy.loop();
  MapVector<AllocaInst *, bool> started;
  for (Instruction *instruction : copy.instructions()) {
    if (const auto *dynamic = dyn_cast<AllocaInst>(instruction))
      requireReleased(*dynamic, copy, wording);
    auto *slot = instruction->isLifetimeStartOrEnd()
                     ? dyn_cast<AllocaInst>(instruction->getOperand(1))
                     : nullptr;
    if (slot != nullptr && slot->isStaticAlloca() &&
        marks(*instruction, Intrinsic::lifetime_start, *slot))
      started.try_emplace(slot, true).first->second &=
          endsInIteration(*instruction, loop, [&](const Instruction &own) {
            return marks(own, Intrinsic::lifetime_end, *slot);
          });
  }
  for (const auto &[slot, ends] : started)
    if (ends && isReachedPlainly(*slot, loop))
      copy.locals.insert(slot);
}

} // namespace parloom
