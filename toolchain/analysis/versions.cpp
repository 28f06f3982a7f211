#include "toolchain/analysis/versions.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace parloom {

Version::Version(const Loop &loop) {
  copy(loop.getBlocks(), loop.getLoopPreheader());
  SmallVector<BasicBlock *> exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits)
    for (PHINode &phi : exit->phis())
      for (unsigned i = 0, count = phi.getNumIncomingValues(); i < count; ++i)
        if (loop.contains(phi.getIncomingBlock(i)))
          phi.addIncoming(copyOf(phi.getIncomingValue(i)),
                          cast<BasicBlock>(copyOf(phi.getIncomingBlock(i))));
}

Version::Version(BasicBlock &rest) {
  copy(to_vector(depth_first(&rest)), rest.getSinglePredecessor());
}

void Version::copy(ArrayRef<BasicBlock *> blocks, BasicBlock *before) {
  Function *function = before->getParent();
  copies[before] = first = BasicBlock::Create(function->getContext(), "", function);
  SmallVector<BasicBlock *> made;
  for (BasicBlock *block : blocks)
    copies[block] = made.emplace_back(CloneBasicBlock(block, copies, "", function));
  remapInstructionsInBlocks(made, copies);
  BranchInst::Create(made.front(), first);
}

Value *Version::copyOf(Value *value) const {
  Value *copy = copies.lookup(value);
  return copy != nullptr ? copy : value;
}

Access Version::copyOf(const Access &access) const {
  return {cast<Instruction>(copyOf(access.instruction)), access.kind, copyOf(access.address),
          copyOf(access.size), copyOf(access.mask)};
}

} // namespace parloom
