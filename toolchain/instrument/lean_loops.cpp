#include "toolchain/instrument/lean_loops.h"

#include "toolchain/analysis/versions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace parloom {
namespace {

/// Of testing one pair of ranges, in accesses.
constexpr std::uint64_t pairCost = 8;
constexpr std::size_t mostPairs = 128;

/// By distances, which stay right where an estimated bound wraps around.
Value *areApart(IRBuilderBase &builder, const LeanLoop &lean) {
  const auto begin = [&](const LoopRange &range) {
    return builder.CreatePtrToInt(lean.values.at(range.begin), builder.getInt64Ty());
  };
  Value *all = builder.getTrue();
  for (const auto &[first, second] : lean.spare.pairs) {
    Value *gap = builder.CreateSub(begin(second), begin(first));
    all = builder.CreateAnd(
        {builder.CreateICmpUGE(gap, lean.values.at(first.size)),
         builder.CreateICmpUGE(builder.CreateNeg(gap), lean.values.at(second.size)), all});
  }
  return builder.CreateFreeze(all);
}

void dropSpareAccesses(const LeanLoop &lean, const Version &version) {
  auto *header = cast<BasicBlock>(version.copyOf(lean.loop->getHeader()));
  auto *latch = cast<BasicBlock>(version.copyOf(lean.loop->getLoopLatch()));
  IRBuilder<> builder(version.entry()->getTerminator());
  for (const auto &[load, store, firstAddress] : lean.spare.forwards) {
    PHINode *carried = PHINode::Create(load->getType(), 2, "", header->begin());
    carried->addIncoming(
        builder.CreateAlignedLoad(load->getType(), lean.values.at(firstAddress), Align(1)),
        version.entry());
    carried->addIncoming(cast<StoreInst>(version.copyOf(store))->getValueOperand(), latch);
    auto *copy = cast<Instruction>(version.copyOf(load));
    copy->replaceAllUsesWith(carried);
    copy->eraseFromParent();
  }
  for (StoreInst *store : lean.spare.overwritten)
    cast<Instruction>(version.copyOf(store))->eraseFromParent();
}

/// Once a maximum is carried in a register, the code generator would bet on it with a branch.
void keepExtremesBranchless(const Loop &loop, const Version &version) {
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction :
         make_early_inc_range(*cast<BasicBlock>(version.copyOf(block)))) {
      auto *extreme = dyn_cast<MinMaxIntrinsic>(&instruction);
      // A clamp at a constant is a good bet.
      if (extreme == nullptr || isa<Constant>(extreme->getRHS()))
        continue;
      Value *left = extreme->getLHS();
      Value *right = extreme->getRHS();
      auto *choice = SelectInst::Create(
          IRBuilder<>(extreme).CreateICmp(extreme->getPredicate(), left, right), left, right);
      choice->setMetadata(LLVMContext::MD_unpredictable, MDNode::get(block->getContext(), {}));
      ReplaceInstWithInst(extreme, choice);
    }
}

} // namespace

std::optional<LeanLoop> prepareLeanLoop(const Loop &loop, Value &repeats, SCEVExpander &expander,
                                        ScalarEvolution &evolution,
                                        const DominatorTree &dominators) {
  LeanLoop lean{&loop, findSpareAccesses(loop, evolution, dominators), &repeats};
  SmallVector<const SCEV *> needed;
  for (const auto &[first, second] : lean.spare.pairs)
    needed.append({first.begin, first.size, second.begin, second.size});
  for (const SpareAccesses::Forward &forward : lean.spare.forwards)
    needed.push_back(forward.firstAddress);
  Instruction *place = loop.getLoopPreheader()->getTerminator();
  if (lean.spare.count() == 0 || lean.spare.pairs.size() > mostPairs ||
      !all_of(needed, [&](const SCEV *value) { return expander.isSafeToExpandAt(value, place); }))
    return std::nullopt;
  for (const SCEV *value : needed)
    lean.values[value] = expander.expandCodeFor(value, value->getType(), place);
  return lean;
}

BasicBlock *addLeanLoop(const LeanLoop &lean, BasicBlock &otherwise) {
  const Version version(*lean.loop);
  dropSpareAccesses(lean, version);
  keepExtremesBranchless(*lean.loop, version);
  BasicBlock *choosing = BasicBlock::Create(otherwise.getContext(), "", otherwise.getParent());
  BasicBlock *testing = BasicBlock::Create(otherwise.getContext(), "", otherwise.getParent());
  IRBuilder<> builder(choosing);
  const std::uint64_t fewestRepeats = pairCost * lean.spare.pairs.size() / lean.spare.count();
  builder.CreateCondBr(
      builder.CreateICmpUGE(builder.CreateFreeze(lean.repeats), builder.getInt64(fewestRepeats)),
      testing, &otherwise);
  builder.SetInsertPoint(testing);
  builder.CreateCondBr(areApart(builder, lean), version.entry(), &otherwise);
  return choosing;
}

} // namespace parloom
