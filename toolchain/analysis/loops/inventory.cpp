#include "toolchain/analysis/loops/inventory.h"

#include "toolchain/analysis/loops/error_checks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace parloom {
namespace {

using abi::Condition;
using abi::Term;

/// Each pair of them is examined.
constexpr std::size_t mostTouches = 1000;

} // namespace

Inventory::Inventory(const MemoryQuestion &question, MemoryFindings &found)
    : question(question), copy(question.copy), found(found), tables(found.tables),
      separation(copy.function(), copy.analyses),
      builder(terms, copy.evolution(), copy.analyses.getResult<LoopAnalysis>(copy.function()),
              copy.dominators(), &copy.loop(), copy.guard->getTerminator(),
              [this](const LoadInst &load) { return mayInspect(load); }) {
  listItems();
  privatizeScratch();
}

bool Inventory::mayInspect(const LoadInst &load) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(load.getPointerOperand(), objects, nullptr, 0);
  const auto isWritten = [&](const StoreInst *store) {
    return is_contained(objects, getUnderlyingObject(store->getPointerOperand(), 0)) &&
           !separation.byType(load, *store);
  };
  return none_of(objects, [this](const Value *object) { return copy.isLocal(object); }) &&
         none_of(stores, isWritten);
}

void Inventory::listItems() {
  const SmallVector<Instruction *> code = copy.instructions();
  for (Instruction *instruction : code)
    if (auto *store = dyn_cast<StoreInst>(instruction))
      stores.push_back(store);
  TouchFinder finder(terms, builder, &question.summaries, question.wording,
                     [this](const Value *pointer) { return copy.isLocal(pointer); });
  for (Instruction *instruction : code) {
    if (expectedAt(*instruction) != nullptr)
      requirePassing(*instruction);
    else
      finder.add(*instruction);
  }
  if (finder.touches.size() > mostTouches)
    throw Unsafe{"too-complex", "it has more than " + std::to_string(mostTouches) + " accesses"};
  for (const Touch &touch : finder.touches)
    items.push_back({touch});
  for (const auto &[load, isWritten, isReadable] : copy.fixedPlaces) {
    const auto bytes =
        static_cast<std::int64_t>(load->getDataLayout().getTypeStoreSize(load->getType()));
    Value *pointer = load->getPointerOperand();
    items.push_back(
        {{load, pointer, isWritten, terms.parameter(pointer), terms.constant(bytes)}, true});
  }
  // Reading all of a variable is as good a bound as an inspection, and free.
  for (Item &item : items)
    if (const std::uint64_t bytes = sizeOfVariable(item.object());
        bytes != 0 && !item.writes && (!item.isBounded() || terms.uses(item.address, Term::Load)) &&
        none_of(items, [&](const Item &write) {
          return write.writes && write.object() == item.object() && item.isBounded();
        })) {
      item.address = terms.parameter(const_cast<Value *>(item.object()));
      item.size = terms.constant(static_cast<std::int64_t>(bytes));
    }
  if (finder.maySetErrno)
    keepOffErrno();
}

void Inventory::requirePassing(const Instruction &mark) {
  const std::string line = question.wording.lineOf(mark);
  const std::vector<RangeCheck> checks = restateCheck(mark, terms, builder);
  if (checks.empty())
    throw Unsafe{"early-exit", "it may leave early at " + line};
  for (const auto &[kind, first, second] : checks)
    tables.add({kind, accessOf(first), accessOf(second)}, {"the check at " + line + " passes", ""});
}

/// Each thread has its own errno, so the loop must not look at the program's.
void Inventory::keepOffErrno() {
  IRBuilder<> ahead(copy.guard->getTerminator());
  for (const Item &item : items) {
    const auto *source = dyn_cast_or_null<CallBase>(item.object());
    const Function *callee = source != nullptr ? source->getCalledFunction() : nullptr;
    if (callee != nullptr && callee->getName() == "__errno_location")
      throw Unsafe{"side-effect", "it uses errno at " + question.wording.lineOf(*item.instruction)};
    if (!item.isFixed || item.size != terms.constant(sizeof(int)) ||
        isIdentifiedObject(item.object() != nullptr ? item.object() : item.pointer))
      continue;
    Value *own = ahead.CreateCall(
        copy.function().getParent()->getOrInsertFunction("__errno_location", ahead.getPtrTy()));
    tables.requireTrue(ahead.CreateICmpNE(own, item.pointer), item.name() + " is not errno");
  }
}

void Inventory::privatizeScratch() {
  MapVector<const Value *, SmallVector<const Touch *>> arrays;
  for (const Item &item : items)
    if (item.writes && !item.isFixed && item.object() != nullptr && item.isBounded() &&
        !terms.uses(item.address, Term::Iteration))
      arrays[item.object()];
  for (const Item &item : items)
    if (arrays.contains(item.object()) && !item.isFixed && item.isBounded() &&
        isa<LoadInst, StoreInst, MemIntrinsic>(item.instruction) &&
        question.runningTwin(item.instruction) != nullptr)
      arrays[item.object()].push_back(&item);
  std::vector<Item> wholes;
  SmallPtrSet<const Touch *, 16> replaced;
  for (const auto &[object, uses] : arrays)
    if (const auto filling = findFilling(uses, copy); filling && privatize(*filling, uses, wholes))
      replaced.insert(uses.begin(), uses.end());
  for (const Item &item : items)
    if (!replaced.contains(&item))
      wholes.push_back(item);
  items = std::move(wholes);
}

bool Inventory::privatize(const Filling &filling, ArrayRef<const Touch *> uses,
                          std::vector<Item> &wholes) {
  const Item whole{{uses[0]->instruction, uses[0]->pointer, true, builder.termOf(filling.begin),
                    builder.termOf(filling.size)},
                   true};
  const auto isKnown = [this](TermId term) {
    return term != unbounded && is_contained({Term::Constant, Term::Parameter}, terms[term].kind);
  };
  if (!isKnown(whole.address) || !isKnown(whole.size))
    return false;
  const std::string name = whole.name();
  IRBuilder<> ahead(copy.guard->getTerminator());
  for (const auto &[test, holds] : filling.premises)
    tables.requireTrue(holds ? test : ahead.CreateNot(test), name + " is not empty");
  tables.privates.push_back(accessOf(whole));
  ScratchUses &operands = found.scratch.emplace_back();
  for (const Touch *use : uses) {
    tables.add({Condition::Inside, accessOf(*use), accessOf(whole)},
               {"each iteration uses only the part of " + name + " that it first fills",
                "does each iteration use only the part of " + name + " that it first fills?"});
    Instruction *twin = question.runningTwin(use->instruction);
    const bool isSecond = isa<StoreInst>(twin) || (isa<MemIntrinsic>(twin) && !use->writes);
    operands.push_back(&twin->getOperandUse(isSecond ? 1 : 0));
  }
  found.treatments.push_back(name + " is private, and keeps its last values");
  wholes.push_back(whole);
  return true;
}

std::uint64_t Inventory::accessOf(const Touch &touch) {
  return accessOf(TermRange{touch.address, touch.size});
}

std::uint64_t Inventory::accessOf(TermRange range) {
  for (const TermId term : {range.first, range.second})
    for (const TermId part : terms.partsOf(term))
      if (terms[part].kind == Term::Load)
        inspections.insert(part);
  return tables.addAccess(terms, range);
}

} // namespace parloom
