#include "toolchain/instrument/probe_sites.h"

#include "toolchain/regions/regions.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/TargetParser/Triple.h>

#include <array>

using namespace llvm;

namespace parloom {
namespace {

/// The C++ runtime, operators new and delete, namespace std and its streams.
constexpr std::array runtimePrefixes = {
    "__cxa_", "_Zn",   "_Zd",      "_ZSt",     "_ZNSt",      "_ZNKSt",           "_ZNSo",
    "_ZNSi",  "_ZNSa", "__ctype_", "__isoc99", "__parloom_", "__errno_location", "__assert_fail"};

constexpr std::array abruptEnds = {"_exit", "_Exit",  "quick_exit", "execl",   "execle", "execlp",
                                   "execv", "execve", "execvp",     "execvpe", "fexecve"};

const Function *calleeOf(const CallBase &call) {
  return dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
}

} // namespace

ProbeSites::ProbeSites(const Module &module) : library(Triple(module.getTargetTriple())) {
  for (const Function &function : module)
    findIfTrivial(function);
}

bool ProbeSites::isLibraryLeaf(const Function &function) const {
  if (!function.isDeclaration())
    return false;
  LibFunc known{};
  if (library.getLibFunc(function, known))
    return known != LibFunc_qsort;
  return any_of(runtimePrefixes,
                [&](StringRef prefix) { return function.getName().starts_with(prefix); });
}

bool ProbeSites::findIfTrivial(const Function &function) {
  // A recursion meets this first answer.
  if (const auto [known, isNew] = trivial.try_emplace(&function, false); !isNew)
    return known->second;
  if (function.isDeclaration())
    return trivial[&function] = function.doesNotReturn() || isLibraryLeaf(function);
  if (function.isInterposable())
    return false;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
  FindFunctionBackedges(function, backEdges);
  const bool result =
      backEdges.empty() && all_of(instructions(function), [&](const Instruction &instruction) {
        const auto *call = dyn_cast<CallBase>(&instruction);
        if (call == nullptr || !isCallRegion(*call))
          return true;
        return calleeOf(*call) != nullptr && findIfTrivial(*calleeOf(*call));
      });
  return trivial[&function] = result;
}

bool ProbeSites::isWorthTiming(const CallBase &call) const {
  return !call.isMustTailCall() && !call.hasFnAttr(Attribute::ReturnsTwice) &&
         !trivial.lookup(calleeOf(call));
}

bool ProbeSites::mayBeAbandoned(const Loop &loop) const {
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block) {
      const auto *call = dyn_cast<CallBase>(&instruction);
      if (call == nullptr || !isCallRegion(*call) || (call->willReturn() && call->doesNotThrow()))
        continue;
      if (calleeOf(*call) == nullptr || !isLibraryLeaf(*calleeOf(*call)))
        return true;
    }
  return false;
}

bool ProbeSites::skipsDestructors(const CallBase &call) {
  const Function *callee = calleeOf(call);
  return callee != nullptr && is_contained(abruptEnds, callee->getName());
}

bool ProbeSites::catches(const BasicBlock &block) {
  return block.isLandingPad() && block.getLandingPadInst()->getNumClauses() > 0 &&
         !isa<UnreachableInst>(block.getTerminator());
}

SmallPtrSet<const BasicBlock *, 32> ProbeSites::normalBlocks(const Function &function) {
  SmallPtrSet<const BasicBlock *, 32> reached;
  SmallVector<const BasicBlock *> pending{&function.getEntryBlock()};
  while (!pending.empty()) {
    const BasicBlock *block = pending.pop_back_val();
    if (!block->isEHPad() && reached.insert(block).second)
      append_range(pending, successors(block));
  }
  return reached;
}

} // namespace parloom
