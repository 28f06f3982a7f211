#include "toolchain/analysis/loops/fixed_places.h"

#include "toolchain/analysis/loops/cached_places.h"

#include <llvm/Analysis/Loads.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace parloom {
namespace {

/// Whether the value is computed, within `isInside`, from one that `isSought`.
bool derivesFrom(Value *value, function_ref<bool(const Instruction &)> isInside,
                 function_ref<bool(const Instruction &)> isSought) {
  SmallSetVector<Value *, 16> seen;
  seen.insert(value);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    auto *instruction = dyn_cast<Instruction>(seen[i]);
    if (instruction == nullptr || !isInside(*instruction))
      continue;
    if (isSought(*instruction))
      return true;
    seen.insert(instruction->op_begin(), instruction->op_end());
  }
  return false;
}

Value *writtenAddress(Instruction &instruction) {
  if (auto *block = dyn_cast<MemIntrinsic>(&instruction))
    return block->getRawDest();
  return isa<StoreInst>(instruction) ? getPointerOperand(&instruction) : nullptr;
}

/// `if (x < best) best = x` has only a branch left once `best` is a register.
void turnIntoSelects(BasicBlock &side) {
  BasicBlock *before = side.getSinglePredecessor();
  BasicBlock *after = side.getSingleSuccessor();
  auto *branch = before != nullptr ? dyn_cast<BranchInst>(before->getTerminator()) : nullptr;
  if (branch == nullptr || after == nullptr || !is_contained(successors(before), after) ||
      !all_of(drop_end(side), [](const Instruction &own) {
        return isSafeToSpeculativelyExecute(&own) && own.getType()->isIntOrPtrTy() &&
               !own.mayReadOrWriteMemory();
      }))
    return;
  before->splice(branch->getIterator(), &side, side.begin(), side.getTerminator()->getIterator());
  IRBuilder<> builder(branch);
  for (PHINode &phi : make_early_inc_range(after->phis())) {
    Value *taken = phi.getIncomingValueForBlock(&side);
    Value *skipped = phi.getIncomingValueForBlock(before);
    if (branch->getSuccessor(0) != &side)
      std::swap(taken, skipped);
    Value *chosen =
        taken == skipped ? taken : builder.CreateSelect(branch->getCondition(), taken, skipped);
    phi.setIncomingValueForBlock(before, chosen);
  }
  builder.CreateBr(after);
  branch->eraseFromParent();
  after->removePredecessor(&side);
  side.eraseFromParent();
}

class PlaceFinder {
public:
  PlaceFinder(LoopCopy &copy, bool promotes) : copy(copy), promotes(promotes) {}

  void run() {
    for (bool found = true; found; copy.changed()) {
      hoistArithmetic();
      mergeTwinCaches(copy);
      found = promotes && dropCachedConstant(copy);
      for (const auto &[place, accesses] : accessesByPlace())
        found |= takeOut(accesses);
      PromoteMemToReg(std::exchange(registers, {}), copy.dominators());
      for (const auto &[store, initial] : std::exchange(neverLoaded, {}))
        mergeWithCache(copy, store->getValueOperand(), initial);
    }
    for (BasicBlock *block : emptied)
      turnIntoSelects(*block);
    copy.changed();
  }

private:
  using Place = std::pair<const Value *, std::int64_t>;

  void hoistArithmetic() {
    for (Instruction *instruction : copy.instructions()) {
      auto *phi = dyn_cast<PHINode>(instruction);
      if (Value *same = phi != nullptr ? phi->hasConstantValue() : nullptr;
          same != nullptr && (copy.isOutside(same) || phi->getNumIncomingValues() == 1)) {
        phi->replaceAllUsesWith(same);
        phi->eraseFromParent();
        continue;
      }
      if (!copy.loop().hasLoopInvariantOperands(instruction) || instruction->isTerminator() ||
          instruction->mayReadOrWriteMemory() || !isSafeToSpeculativelyExecute(instruction))
        continue;
      // It might raise a floating-point flag that the loop would not.
      if (any_of(instruction->operand_values(),
                 [](const Value *operand) { return operand->getType()->isFPOrFPVectorTy(); }))
        continue;
      const auto twin = find_if(
          *copy.guard, [&](const Instruction &other) { return other.isIdenticalTo(instruction); });
      if (twin != copy.guard->end()) {
        instruction->replaceAllUsesWith(&*twin);
        instruction->eraseFromParent();
      } else {
        instruction->moveBefore(copy.guard->getTerminator());
        instruction->dropUBImplyingAttrsAndMetadata();
      }
    }
  }

  /// Arrays that every iteration fills anew. A fixed element of one is no variable of its own.
  [[nodiscard]] SmallPtrSet<const Value *, 4> scratchArrays() const {
    SmallPtrSet<const Value *, 4> arrays;
    for (Instruction *instruction : copy.instructions()) {
      Value *address = writtenAddress(*instruction);
      if (address != nullptr && (!copy.isOutside(address) || isa<MemIntrinsic>(instruction)) &&
          !derivesFrom(
              address, [this](const Instruction &own) { return !copy.isOutside(&own); },
              [this](const Instruction &own) {
                return isa<PHINode>(own) && own.getParent() == copy.header;
              }))
        arrays.insert(getUnderlyingObject(address, 0));
    }
    return arrays;
  }

  [[nodiscard]] MapVector<Place, SmallVector<Instruction *>> accessesByPlace() const {
    const auto scratch = scratchArrays();
    MapVector<Place, SmallVector<Instruction *>> places;
    for (Instruction *instruction : copy.instructions()) {
      const Value *address = getLoadStorePointerOperand(instruction);
      if (address == nullptr || !copy.isOutside(address) || copy.isLocal(address) ||
          scratch.contains(getUnderlyingObject(address, 0)))
        continue;
      std::int64_t offset = 0;
      const Value *base =
          GetPointerBaseWithConstantOffset(address, offset, instruction->getDataLayout());
      places[{base, offset}].push_back(instruction);
    }
    return places;
  }

  /// A call, an error check or an inner loop might never let the first iteration get there.
  [[nodiscard]] bool isAlwaysReached(const Instruction &access) const {
    const auto isCall = [](const Instruction *own) {
      return isa<CallBase>(own) && !isa<IntrinsicInst>(own);
    };
    return copy.loop().isInnermost() && none_of(copy.instructions(), isCall) &&
           copy.dominators().dominates(access.getParent(), copy.loop().getLoopLatch());
  }

  bool takeOut(ArrayRef<Instruction *> accesses) {
    Instruction *first = accesses.front();
    Type *type = getLoadStoreType(first);
    const bool isWritten = any_of(accesses, IsaPred<StoreInst>);
    if ((isWritten && !promotes) || any_of(accesses, [&](Instruction *access) {
          return access->isVolatile() || access->isAtomic() || getLoadStoreType(access) != type ||
                 getLoadStoreAddressSpace(access) != 0;
        }))
      return false;
    Align alignment = getLoadStoreAlignment(first);
    for (Instruction *access : accesses)
      alignment = std::min(alignment, getLoadStoreAlignment(access));
    auto *load = new LoadInst(type, getLoadStorePointerOperand(first), "", false, alignment);
    load->copyMetadata(*first, {LLVMContext::MD_dbg, LLVMContext::MD_tbaa});
    addFixedLoad(copy, *load, isWritten,
                 promotes && any_of(accesses, [this](const Instruction *access) {
                   return isAlwaysReached(*access);
                 }));
    if (isWritten) {
      promote(*load, accesses);
      return true;
    }
    for (Instruction *access : accesses) {
      access->replaceAllUsesWith(load);
      access->eraseFromParent();
    }
    return true;
  }

  void promote(LoadInst &initial, ArrayRef<Instruction *> accesses) {
    IRBuilder<> builder(&copy.function().front().front());
    AllocaInst *value = registers.emplace_back(builder.CreateAlloca(initial.getType()));
    AllocaInst *isSet = registers.emplace_back(builder.CreateAlloca(builder.getInt1Ty()));
    AllocaInst *nowhere = builder.CreateAlloca(initial.getType());
    builder.SetInsertPoint(copy.guard->getTerminator());
    builder.CreateStore(&initial, value);
    builder.CreateStore(builder.getFalse(), isSet);
    for (Instruction *access : accesses) {
      auto *store = dyn_cast<StoreInst>(access);
      access->setOperand(store != nullptr ? StoreInst::getPointerOperandIndex() : 0, value);
      if (store == nullptr)
        continue;
      builder.SetInsertPoint(store);
      builder.CreateStore(builder.getTrue(), isSet);
      emptied.insert(store->getParent());
    }
    // A place that the loop never wrote may be read-only, or another thread's.
    builder.SetInsertPoint(copy.exit->getTerminator());
    Value *target = builder.CreateSelect(builder.CreateLoad(builder.getInt1Ty(), isSet),
                                         initial.getPointerOperand(), nowhere);
    StoreInst *last =
        builder.CreateAlignedStore(builder.CreateLoad(initial.getType(), value), target, Align(1));
    if (all_of(accesses, IsaPred<StoreInst>))
      neverLoaded.emplace_back(last, &initial);
  }

  LoopCopy &copy;
  bool promotes;
  SmallVector<AllocaInst *> registers;
  SmallVector<std::pair<StoreInst *, LoadInst *>> neverLoaded;
  SetVector<BasicBlock *> emptied;
};

} // namespace

void hoistFixedLoads(LoopCopy &copy) { PlaceFinder(copy, false).run(); }

void promoteFixedPlaces(LoopCopy &copy) { PlaceFinder(copy, true).run(); }

void addFixedLoad(LoopCopy &copy, LoadInst &load, bool isWritten, bool isCertain) {
  load.insertBefore(copy.guard->getTerminator());
  Value *address = load.getPointerOperand();
  // A pointer that was itself loaded ahead of time may not be the one that the loop would use.
  const bool mayBeStale = derivesFrom(
      address, [&](const Instruction &own) { return own.getParent() == copy.guard; },
      [](const Instruction &own) { return isa<LoadInst>(own); });
  const bool isThere = isDereferenceablePointer(address, load.getType(), load.getDataLayout());
  copy.fixedPlaces.push_back({&load, isWritten, isThere || (isCertain && !mayBeStale)});
}

} // namespace parloom
