#include "toolchain/analysis/loops/cached_places.h"

#include "toolchain/analysis/loops/extremes.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace parloom {
namespace {

/// The one value with which the web is ever replaced, or null.
Value *soleSourceOf(const Web &web, const BasicBlock *entry) {
  SmallPtrSet<Value *, 2> sources;
  for (Instruction *member : web) {
    auto *phi = cast<PHINode>(member);
    for (const Use &source : phi->incoming_values())
      if (phi->getIncomingBlock(source) != entry && !web.contains(dyn_cast<Instruction>(source)))
        sources.insert(source);
  }
  return sources.size() == 1 ? *sources.begin() : nullptr;
}

/// Whether two values are always equal, if the phis that are paired on the way are.
bool areTwins(Value *ours, Value *theirs, const Value *anything,
              MapVector<PHINode *, PHINode *> &pairs) {
  if (ours == anything || ours == theirs)
    return true;
  auto *one = dyn_cast<PHINode>(ours);
  auto *other = dyn_cast<PHINode>(theirs);
  if (one == nullptr || other == nullptr || one->getParent() != other->getParent())
    return false;
  if (const auto [known, isNew] = pairs.insert({one, other}); !isNew)
    return known->second == other;
  return all_of(one->blocks(), [&](const BasicBlock *from) {
    return areTwins(one->getIncomingValueForBlock(from), other->getIncomingValueForBlock(from),
                    anything, pairs);
  });
}

bool mergeIfTwins(const LoopCopy &copy, Value *ours, Value *theirs, const Value *anything) {
  MapVector<PHINode *, PHINode *> pairs;
  if (ours->getType() != theirs->getType() || !areTwins(ours, theirs, anything, pairs) ||
      pairs.empty() || any_of(pairs, [&](const auto &pair) {
        return pairs.contains(pair.second) || copy.isOutside(pair.first);
      }))
    return false;
  for (const auto &[dropped, kept] : pairs)
    dropped->replaceAllUsesWith(kept);
  for (PHINode *dropped : make_first_range(pairs))
    dropped->eraseFromParent();
  return true;
}

} // namespace

bool dropCachedConstant(LoopCopy &copy) {
  for (PHINode &phi : copy.header->phis()) {
    // What the phi passes on may also be mixed with other values, further on.
    Web web;
    web.insert(&phi);
    const Web passers = passersOf(phi, copy.loop());
    for (std::size_t i = 0; i < web.size(); ++i)
      for (Value *source : web[i]->operand_values())
        if (isa<PHINode>(source) && passers.contains(cast<PHINode>(source)))
          web.insert(cast<PHINode>(source));
    auto *source = dyn_cast_or_null<Instruction>(soleSourceOf(web, copy.entry));
    if (source == nullptr || source->getParent() != copy.guard ||
        !(phi.getType()->isIntOrPtrTy() || phi.getType()->isFloatingPointTy()))
      continue;
    assumeEqual(copy, phi.getIncomingValueForBlock(copy.entry), source);
    for (Instruction *member : web)
      member->replaceAllUsesWith(source);
    for (Instruction *member : web)
      member->eraseFromParent();
    return true;
  }
  return false;
}

void mergeWithCache(LoopCopy &copy, Value *stored, const Value *initial) {
  for (PHINode &cache : copy.header->phis())
    if (mergeIfTwins(copy, stored, cache.getIncomingValueForBlock(copy.loop().getLoopLatch()),
                     initial))
      return;
}

void mergeTwinCaches(LoopCopy &copy) {
  const auto mergeOnePair = [&](BasicBlock &header) {
    for (PHINode &one : header.phis())
      for (PHINode &other : header.phis())
        if (mergeIfTwins(copy, &one, &other, nullptr))
          return true;
    return false;
  };
  for (const Loop *loop : copy.loop().getLoopsInPreorder())
    while (mergeOnePair(*loop->getHeader()))
      ;
}

void assumeEqual(LoopCopy &copy, Value *first, Value *second) {
  IRBuilder<> builder(copy.guard->getTerminator());
  Type *bits = builder.getIntNTy(copy.guard->getDataLayout().getTypeSizeInBits(first->getType()));
  copy.premises.push_back(builder.CreateICmpEQ(builder.CreateBitOrPointerCast(first, bits),
                                               builder.CreateBitOrPointerCast(second, bits)));
}

} // namespace parloom
