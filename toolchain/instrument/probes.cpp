#include "toolchain/instrument/probes.h"

#include "toolchain/instrument/probe_code.h"
#include "toolchain/instrument/probe_sites.h"
#include "toolchain/instrument/probe_table.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace parloom {
namespace {

struct ProbedFunction {
  Function *function;
  std::vector<ProbedRegion> regions;
};

bool acceptsProbes(const Function &function) {
  // A resolver runs before the runtime can be called, and a coroutine's frame moves.
  const bool resolves = any_of(function.getParent()->ifuncs(), [&](const GlobalIFunc &resolved) {
    return resolved.getResolverFunction() == &function;
  });
  return !function.isDeclarationForLinker() && !function.hasFnAttribute(Attribute::Naked) &&
         !function.isPresplitCoroutine() && !resolves;
}

void markExecuted(Function &function, Constant *flag) {
  BasicBlock &entry = function.getEntryBlock();
  IRBuilder<> builder(&entry, entry.getFirstNonPHIOrDbgOrAlloca());
  builder.CreateStore(builder.getInt8(1), flag);
}

} // namespace

void insertProbes(Module &module, const RegionNames &names, const ModuleRegions &regions,
                  const std::set<std::string> &fineGrained) {
  const ProbeSites sites(module);
  const bool firstRound = fineGrained.empty();
  std::vector<ProbedFunction> chosen;
  std::vector<std::string> regionNames;
  std::vector<std::string> functionKeys;
  for (const auto &[function, candidates] : regions) {
    if (!acceptsProbes(*function) || fineGrained.contains(names.keyOf(*function)))
      continue;
    if (firstRound)
      functionKeys.push_back(names.keyOf(*function));
    chosen.push_back({function, {}});
    const auto normalBlocks = ProbeSites::normalBlocks(*function);
    for (const Region &region : candidates) {
      const bool worthTiming =
          region.call == nullptr ||
          (sites.isWorthTiming(*region.call) && normalBlocks.contains(region.call->getParent()));
      if (!worthTiming || fineGrained.contains(region.name))
        continue;
      chosen.back().regions.push_back({&region, nullptr});
      regionNames.push_back(region.name);
    }
  }
  if (chosen.empty())
    return;

  const ProbeTableBuilder table(module, regionNames, functionKeys);
  std::size_t functionIndex = 0;
  std::size_t regionIndex = 0;
  for (auto &[function, probed] : chosen) {
    for (ProbedRegion &region : probed)
      region.probe = table.probe(regionIndex++);
    if (firstRound)
      markExecuted(*function, table.executed(functionIndex++));
    emitProbes(*function, probed, sites);
  }
}

} // namespace parloom
