#include "toolchain/transform/loops/outlining.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

using namespace llvm;

namespace parloom {
namespace {

/// Computes addresses again inside, so that the optimizer sees which share a base, and so that a
/// local variable can be replaced.
class AddressSinker {
public:
  explicit AddressSinker(LoopCopy &copy) : copy(copy), place(&copy.entry->front()) {}

  void sinkInto(ArrayRef<BasicBlock *> blocks) {
    const SmallPtrSet<const BasicBlock *, 32> inside(blocks.begin(), blocks.end());
    SmallVector<Use *> uses;
    for (BasicBlock *block : blocks)
      for (Instruction &instruction : *block)
        for (Use &use : instruction.operands())
          if (const auto *input = dyn_cast<Instruction>(use);
              input != nullptr && !inside.contains(input->getParent()))
            uses.push_back(&use);
    for (Use *use : uses)
      *use = sunk(*use);
  }

  SmallVector<AllocaInst *> ownLocals;

private:
  Value *sunk(Value *value) {
    auto *slot = dyn_cast<AllocaInst>(value);
    const auto *address = dyn_cast<GetElementPtrInst>(value);
    if (address != nullptr ? !address->hasAllConstantIndices() && !copy.isLocal(address)
                           : !copy.locals.contains(slot))
      return value;
    if (Value *known = copies.lookup(value))
      return known;
    Instruction *again = cast<Instruction>(value)->clone();
    again->setOperand(0, sunk(again->getOperand(0)));
    again->insertBefore(place);
    again->dropUnknownNonDebugMetadata();
    again->dropLocation();
    if (slot != nullptr)
      ownLocals.push_back(cast<AllocaInst>(again));
    return copies[value] = again;
  }

  LoopCopy &copy;
  Instruction *place;
  DenseMap<Value *, Value *> copies;
};

} // namespace

CallInst *outlineLoop(LoopCopy &copy, StringRef suffix) {
  copy.changed();
  df_iterator_default_set<BasicBlock *> seen;
  seen.insert(copy.exit);
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : depth_first_ext(copy.entry, seen))
    blocks.push_back(block);
  AddressSinker sinker(copy);
  sinker.sinkInto(blocks);
  copy.changed();

  CodeExtractor extractor(blocks, nullptr, false, nullptr, nullptr, nullptr, false, true, nullptr,
                          suffix.str());
  Function *outlined = extractor.extractCodeRegion(CodeExtractorAnalysisCache(copy.function()));
  if (outlined == nullptr)
    return nullptr;
  for (AllocaInst *slot : sinker.ownLocals)
    slot->moveBefore(&outlined->front().front());
  return cast<CallInst>(outlined->user_back());
}

} // namespace parloom
