#include "toolchain/speculation.h"

#include "toolchain/instrument/shadow_checks.h"
#include "toolchain/instrument/tracked_code.h"
#include "toolchain/ir/clones.h"
#include "toolchain/ir/runtime_calls.h"
#include "toolchain/transform/head.h"
#include "toolchain/transform/planned_regions.h"
#include "toolchain/transform/tails.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace parloom {
namespace {

SmallVector<Function *> survivorsOf(ArrayRef<WeakVH> handles) {
  SmallVector<Function *> functions;
  for (Value *handle : handles)
    if (handle != nullptr)
      functions.push_back(cast<Function>(handle));
  return functions;
}

} // namespace

void Speculation::addCopiesOf(Function &function, const std::string &key, const Plan &plan) {
  if (plan.clones.contains(key))
    listedClones.emplace_back(&function);
  if (plan.predictors.contains(key) && obstacleIn(function).empty()) {
    Function *predictor = sliceHead(function, plan.predictors.at(key));
    appendToCompilerUsed(*function.getParent(), predictor);
    heads.emplace_back(predictor, &function);
  }
  if (plan.tails.contains(key) && obstacleIn(function).empty()) {
    Function *tailed = copyFunction(function, ".tailed");
    stripDebugInfo(*tailed);
    tailed->addFnAttr(expectsTails);
    append_range(roots, outlineTails(*tailed, plan.tails.at(key)));
    appendToCompilerUsed(*function.getParent(), tailed);
    tailedCopies.emplace_back(tailed, &function);
  }
}

void Speculation::transform(const RegionNames &names, const ModuleRegions &regions,
                            const Plan &plan) {
  for (Function *function : make_first_range(regions))
    if (!function->isDeclarationForLinker())
      addCopiesOf(*function, names.keyOf(*function), plan);

  for (Host &host : buildSteps(regions, plan).hosts) {
    for (auto [name, region] : zip(host.names, host.regions)) {
      const PlannedRegion &planned = plan.regions.at(name);
      Function &step = *region.step.function;
      stripDebugInfo(step);
      Function *skip = sliceHead(step, planned.head);
      heads.emplace_back(skip, nullptr);
      roots.emplace_back(&step);
      if (!plan.tails.empty())
        step.addFnAttr(expectsTails);
      append_range(roots, outlineTails(region.step, planned.tail));
      region.descriptor = describeRegion(name, planned, step, *skip, region.shape.segments.size());
    }
    addSpeculationHooks(host.regions);
    hosts.emplace_back(host.function);
  }
}

void Speculation::instrument(Module &module, FunctionAnalysisManager &analyses) {
  TrackedCode code(module, analyses);
  for (Function *root : survivorsOf(roots))
    code.addRoot(*root);
  for (const auto &[head, original] : heads)
    if (head != nullptr)
      code.addHead(*cast<Function>(head), cast_or_null<Function>(original));
  for (const auto &[tailed, original] : tailedCopies)
    if (original != nullptr)
      code.addTailed(*cast<Function>(tailed), *cast<Function>(original));
  for (Function *function : survivorsOf(listedClones))
    code.cloneOf(*function);
  code.complete([&analyses](Function &tracked, Function *original) {
    addShadowChecks(tracked, original != nullptr, analyses);
  });
  code.collectOwedEffects(survivorsOf(hosts));
  code.finish();
}

} // namespace parloom
