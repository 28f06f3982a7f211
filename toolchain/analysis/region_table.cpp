#include "toolchain/analysis/region_table.h"

#include "feedback/formats/profile.h"
#include "toolchain/analysis/loops/summaries.h"
#include "toolchain/analysis/loops/touches.h"
#include "toolchain/ir/symbols.h"

#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace parloom {
namespace {

template <typename Facts> void addCall(Facts &facts, const CallBase &call) {
  const Value *target = call.getCalledOperand();
  if (const auto *callee = dyn_cast<Function>(target->stripPointerCastsAndAliases()))
    facts.callees.insert(symbolOf(*callee));
  else
    facts.callsIndirectly = true;
}

/// The line of the loop's closing brace, which Clang records after its keyword.
unsigned lastLineOf(const Loop &loop) {
  const DebugLoc end = loop.getLocRange().getEnd();
  return end ? end.getLine() : 0;
}

void addFunction(ProgramFacts &program, Function &function, const RegionNames &names) {
  const std::string key = names.keyOf(function);
  FunctionFacts &owner = program.functions[key];
  owner.symbol = symbolOf(function);
  owner.unit = names.unit();
  owner.local = function.hasLocalLinkage();
  owner.addressTaken = function.hasAddressTaken();

  const LoopInfo loops{DominatorTree(function)};
  // A loop comes before everything inside it, so its name is known by then.
  DenseMap<const Loop *, std::string> loopNames;
  unsigned order = 0;
  for (const Region &region : names.regionsOf(function)) {
    RegionFacts &facts = program.regions[region.name];
    facts.isLoop = region.header != nullptr;
    facts.function = key;
    facts.order = order++;
    facts.file = region.location ? names.fileOf(*region.location) : names.unit();
    facts.line = facts.lastLine = region.location ? region.location.getLine() : 0;

    const Loop *around = loops.getLoopFor(facts.isLoop ? region.header : region.call->getParent());
    if (facts.isLoop) {
      loopNames[around] = region.name;
      facts.lastLine = std::max(facts.line, lastLineOf(*around));
      around = around->getParentLoop();
    } else {
      addCall(owner, *region.call);
      addCall(facts, *region.call);
      for (const Loop *loop = around; loop != nullptr; loop = loop->getParentLoop())
        addCall(program.regions[loopNames[loop]], *region.call);
    }
    facts.parentLoop = loopNames.lookup(around);
  }
}

} // namespace

void writeRegionTable(Module &module, const RegionNames &names, const std::filesystem::path &folder,
                      FunctionAnalysisManager &analyses) {
  UnitFacts unit;
  for (Function &function : module) {
    if (!function.isDeclarationForLinker())
      addFunction(unit.defined, function, names);
    else if (function.hasAddressTaken())
      unit.addressesTaken.insert(symbolOf(function));
  }
  for (Function *function : to_vector(make_pointer_range(module))) {
    if (!function->isStrongDefinitionForLinker() || function->hasLocalLinkage())
      continue;
    FunctionFacts &facts = unit.defined.functions[names.keyOf(*function)];
    facts.effects = summarize(*function, Wording(names), analyses).effects;
    facts.suitsThreads = StringRef(facts.effects).starts_with(knownEffects);
  }
  for (const GlobalAlias &alias : module.aliases())
    if (const auto *function = dyn_cast_or_null<Function>(alias.getAliaseeObject()))
      unit.aliases[symbolOf(alias)] = symbolOf(*function);
  try {
    writeUnitFacts(unit, folder);
  } catch (const std::exception &error) {
    module.getContext().emitError(Twine("parloom: ") + error.what());
  }
}

} // namespace parloom
