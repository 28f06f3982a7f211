#include "toolchain/analysis/counters.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr std::size_t largestWeb = 64;
constexpr std::size_t longestWay = 2000;

using Web = SmallSetVector<Value *, 8>;

/// Whether the value is the loaded one plus something else, given that the web's others are.
bool keepsOffset(const Instruction &value, const Web &web) {
  const auto isInWeb = [&web](Value *operand) { return web.contains(operand); };
  const auto has = [&](unsigned operand) { return isInWeb(value.getOperand(operand)); };
  switch (value.getOpcode()) {
  case Instruction::Add:
    return has(0) != has(1);
  case Instruction::Sub:
    return has(0) && !has(1);
  case Instruction::Select:
    return has(1) && has(2);
  case Instruction::PHI:
    return all_of(value.operands(), isInWeb);
  default:
    return false;
  }
}

bool mayBeOverwritten(LoadInst &load, ArrayRef<StoreInst *> stores, AAResults &aliases) {
  const MemoryLocation place = MemoryLocation::get(&load).getWithoutAATags();
  SmallSetVector<Instruction *, 32> between(stores.begin(), stores.end());
  for (std::size_t i = 0; i < between.size(); ++i) {
    Instruction *instruction = between[i];
    if (instruction == &load)
      continue;
    if (i > longestWay || (i >= stores.size() && instruction->mayWriteToMemory() &&
                           isModSet(aliases.getModRefInfo(instruction, place))))
      return true;
    if (Instruction *previous = instruction->getPrevNode())
      between.insert(previous);
    else
      for (BasicBlock *block : predecessors(instruction->getParent()))
        between.insert(block->getTerminator());
  }
  return false;
}

} // namespace

SmallVector<StoreInst *, 2> counterStoresOf(LoadInst &load, AAResults &aliases) {
  if (!load.isSimple() || !(load.getType()->isIntegerTy(32) || load.getType()->isIntegerTy(64)))
    return {};
  SmallVector<StoreInst *, 2> stores;
  Web web;
  web.insert(&load);
  for (std::size_t i = 0; i < web.size(); ++i)
    for (User *user : web[i]->users()) {
      auto *store = dyn_cast<StoreInst>(user);
      if (store == nullptr && isa<BinaryOperator, PHINode, SelectInst>(user) && i < largestWeb)
        web.insert(user);
      else if (store != nullptr && store->getPointerOperand() == load.getPointerOperand())
        stores.push_back(store);
      else
        return {};
    }
  const bool onlyAdds = all_of(drop_begin(web), [&web](Value *value) {
    return keepsOffset(*cast<Instruction>(value), web);
  });
  if (!onlyAdds || mayBeOverwritten(load, stores, aliases))
    return {};
  return stores;
}

} // namespace parloom
