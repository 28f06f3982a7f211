// The passes of `-mllvm -polly`, in its order. Two of its defaults are off: error blocks, and
// reordered reductions. So is the hoisting of invariant loads, as by default: it takes any two
// pointers that are loaded from one object for distinct arrays.
#include "toolchain/transform/polly/generation.h"

#include "toolchain/transform/polly/scop_checks.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SaveAndRestore.h>
#include <polly/CodeGen/CodeGeneration.h>
#include <polly/CodePreparation.h>
#include <polly/DeLICM.h>
#include <polly/ForwardOpTree.h>
#include <polly/PruneUnprofitable.h>
#include <polly/ScheduleOptimizer.h>
#include <polly/ScopInfo.h>
#include <polly/ScopPass.h>
#include <polly/Simplify.h>

using namespace llvm;
using polly::Scop;

namespace parloom {
namespace {

template <typename Value = bool> Value &option(StringRef name) {
  return static_cast<cl::opt<Value> *>(cl::getRegisteredOptions().at(name))->getValue();
}

Scop *scopAroundAllLoops(Function &function, FunctionAnalysisManager &analyses) {
  const LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  for (auto &[region, scop] : analyses.getResult<polly::ScopInfoAnalysis>(function))
    if (scop && all_of(loops, [&](const Loop *loop) { return region->contains(loop); }))
      return scop.get();
  return nullptr;
}

/// Polly unrolls the partial tiles at a product's edges as it does the full ones. That costs
/// compile time and code, and gains next to nothing.
void keepEdgesRolled(Scop &scop) {
  const auto roll = [](isl_schedule_node *node, void *) {
    if (isl_schedule_node_get_type(node) == isl_schedule_node_band)
      for (int member = 0; member < isl_schedule_node_band_n_member(node); ++member)
        node = isl_schedule_node_band_member_set_ast_loop_type(node, member, isl_ast_loop_default);
    return node;
  };
  scop.setScheduleTree(isl::manage(
      isl_schedule_map_schedule_node_bottom_up(scop.getScheduleTree().release(), roll, nullptr)));
}

BranchInst *branchInto(const Region &region) {
  BasicBlock *block = region.getEnteringBlock();
  while (block->getSingleSuccessor() != nullptr)
    block = block->getSinglePredecessor();
  return cast<BranchInst>(block->getTerminator());
}

std::optional<GeneratedCode> generate(Scop &scop, bool packsProducts,
                                      FunctionAnalysisManager &analyses) {
  Function &function = scop.getFunction();
  polly::ScopStandardAnalysisResults results{analyses.getResult<DominatorTreeAnalysis>(function),
                                             analyses.getResult<polly::ScopInfoAnalysis>(function),
                                             analyses.getResult<ScalarEvolutionAnalysis>(function),
                                             analyses.getResult<LoopAnalysis>(function),
                                             analyses.getResult<RegionInfoAnalysis>(function),
                                             analyses.getResult<TargetIRAnalysis>(function)};
  auto &scopAnalyses =
      analyses.getResult<polly::ScopAnalysisManagerFunctionProxy>(function).getManager();
  SmallPriorityWorklist<Region *, 4> noOthers;
  polly::SPMUpdater updater(noOthers, scopAnalyses);
  const auto run = [&](auto pass) { return pass.run(scop, scopAnalyses, results, updater); };

  if (!hasExactAccesses(scop) || !addOverlapChecks(scop))
    return std::nullopt;
  run(polly::SimplifyPass(0));
  run(polly::ForwardOpTreePass());
  run(polly::DeLICMPass());
  run(polly::SimplifyPass(1));
  run(polly::PruneUnprofitablePass());
  if (!scop.hasFeasibleRuntimeContext())
    return std::nullopt;
  const SaveAndRestore products(option("polly-matmul-opt"), packsProducts && mayPackProducts(scop));
  run(polly::IslScheduleOptimizerPass());
  keepEdgesRolled(scop);
  addParameterChecks(scop);

  const auto newArrays = to_vector(make_filter_range(
      scop.arrays(), [](const polly::ScopArrayInfo *array) { return !array->getBasePtr(); }));
  // After packing, Polly would spend seconds on new dependences that only threads need.
  int &effort = option<int>("polly-dependences-computeout");
  const SaveAndRestore lessEffort(effort, newArrays.empty() ? effort : 1);
  if (run(polly::CodeGenerationPass()).areAllPreserved())
    return std::nullopt;
  GeneratedCode code{branchInto(scop.getRegion()), {}};
  for (const polly::ScopArrayInfo *array : newArrays)
    code.buffers.push_back(cast<AllocaInst>(array->getBasePtr()));
  return code;
}

} // namespace

bool hasForeignPollyOptions() {
  return any_of(cl::getRegisteredOptions(), [](const auto &entry) {
    return entry.getKey().contains("polly-") && entry.getKey() != "polly-parallel" &&
           entry.getValue()->getNumOccurrences() > 0;
  });
}

std::optional<GeneratedCode> generateWithPolly(Function &function, PollySettings settings,
                                               FunctionAnalysisManager &analyses) {
  const SaveAndRestore threads(option("polly-parallel"), settings.mode == PollyMode::Parallel);
  const SaveAndRestore errorBlocks(option("polly-allow-error-blocks"), false);
  const SaveAndRestore reductions(option("polly-detect-reductions"), false);
  // addOverlapChecks stands in for these two.
  const SaveAndRestore aliasing(option("polly-ignore-aliasing"), true);
  const SaveAndRestore aliasChecks(polly::PollyUseRuntimeAliasChecks, false);

  analyses.invalidate(function, polly::CodePreparationPass().run(function, analyses));
  Scop *scop = scopAroundAllLoops(function, analyses);
  std::optional<GeneratedCode> code =
      scop != nullptr ? generate(*scop, settings.packsProducts, analyses) : std::nullopt;
  analyses.invalidate(function, PreservedAnalyses::none());
  return code;
}

} // namespace parloom
