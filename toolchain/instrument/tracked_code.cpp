#include "toolchain/instrument/tracked_code.h"

#include "toolchain/analysis/accesses.h"
#include "toolchain/ir/clones.h"
#include "toolchain/ir/dispatch.h"
#include "toolchain/ir/runtime_calls.h"
#include "toolchain/ir/symbols.h"
#include "toolchain/transform/components/tuned_code.h"
#include "toolchain/transform/hooks.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace parloom {
namespace {

void replaceByStop(Function &clone, StringRef reason, StringRef name) {
  clone.deleteBody();
  clone.setLinkage(GlobalValue::InternalLinkage);
  clone.removeFnAttr(Attribute::Naked);
  IRBuilder<> builder(BasicBlock::Create(clone.getContext(), "", &clone));
  callStop(builder, reason, name);
  builder.CreateUnreachable();
}

} // namespace

void TrackedCode::addHead(Function &head, Function *original) {
  pending.push_back({&head, original, true});
  if (original == nullptr)
    return;
  predictors[original] = &head;
  cloneOf(*original);
}

void TrackedCode::addTailed(Function &tailed, Function &original) {
  addRoot(tailed);
  tailedCopies[&original] = &tailed;
  cloneOf(original);
}

Function *TrackedCode::cloneOf(Function &original) {
  Function *&clone = clones[&original];
  if (clone != nullptr)
    return clone;
  clone = copyFunction(original, ".tracked");
  // Only its export refers to such a clone, so the linker can drop both with the body.
  if (!isBoundHere(original))
    clone->setComdat(original.getComdat());
  if (const StringRef obstacle = obstacleIn(original); !obstacle.empty()) {
    replaceByStop(*clone, obstacle, readableName(original));
  } else {
    removeSpeculationHooks(*clone);
    removeDispatch(*clone);
    pending.push_back({clone, &original, false});
  }
  return clone;
}

void TrackedCode::redirect(CallBase &call, unsigned wants) {
  dropPromises(call);
  IRBuilder<> builder(&call);
  auto *callee = dyn_cast<GlobalValue>(call.getCalledOperand());
  if (callee == nullptr) {
    call.setCalledOperand(
        callRuntime(builder, wants == abi::WantsTails ? "__parloom_tailed" : "__parloom_tracked",
                    builder.getPtrTy(), {call.getCalledOperand()}));
    return;
  }
  auto *body = dyn_cast_or_null<Function>(callee->getAliaseeObject());
  if (body != nullptr && !body->isDeclarationForLinker()) {
    Function *clone = cloneOf(*body);
    if (isBoundHere(*callee) && !clone->hasComdat()) {
      Function *wanted = (wants == abi::WantsTails ? tailedCopies : predictors).lookup(body);
      call.setCalledOperand(wants != 0 && wanted != nullptr ? wanted : clone);
      return;
    }
  }
  Value *tracked = tables.loadTracked(builder, *callee, wants);
  call.setCalledOperand(tracked);
  builder.SetInsertPoint(insertColdPath(builder.CreateIsNull(tracked), &call));
  callStop(builder, "calls", readableName(*callee));
}

void TrackedCode::complete(const Instrument &instrument) {
  for (; !pending.empty(); pending.pop_front()) {
    const auto [tracked, original, isHead] = pending.front();
    if (!isHead)
      instrument(*tracked, original);
    // Only now, since a tracer numbers the instructions as the plan does.
    unbindSorts(*tracked);
    stripDebugInfo(*tracked);
    unsigned wants = tracked->hasFnAttribute(expectsTails) ? abi::WantsTails : 0;
    if (isHead)
      wants = abi::WantsPredictor;
    const bool isCallee =
        original != nullptr || is_contained(make_second_range(tailedCopies), tracked);
    const auto &library = analyses.getResult<TargetLibraryAnalysis>(*tracked);
    for (Instruction *instruction : to_vector(make_pointer_range(instructions(tracked))))
      if (auto *call = dyn_cast<CallBase>(instruction);
          call != nullptr && runtimeEntryOf(*call).empty() && !isBuiltIn(*call, library)) {
        // The region's own function outlives the stretch, and so may be jumped to after it.
        if (IRBuilder<> builder(call); !isCallee && call->hasFnAttr(Attribute::ReturnsTwice))
          callStop(builder, "calls setjmp in the loop's own function");
        redirect(*call, wants);
      }
  }
}

void TrackedCode::collectOwedEffects(ArrayRef<Function *> hosts) {
  for (Function *host : hosts)
    tables.collectOwedEffects(*host);
  for (Function *original : make_first_range(clones))
    tables.collectOwedEffects(*original);
}

void TrackedCode::finish() {
  for (const auto &[original, clone] : clones)
    if (!original->hasLocalLinkage() || original->hasAddressTaken())
      tables.addExport(*original, *clone, predictors.lookup(original),
                       tailedCopies.lookup(original));
  tables.finish();
}

} // namespace parloom
