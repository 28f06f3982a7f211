// Puts Parloom's passes into Clang's pipeline.
#include "feedback/formats/environment.h"
#include "feedback/formats/fb_file.h"
#include "feedback/formats/layout.h"
#include "toolchain/analysis/deep_binding.h"
#include "toolchain/analysis/region_table.h"
#include "toolchain/analysis/summarizer.h"
#include "toolchain/instrument/probes.h"
#include "toolchain/instrument/segments/segments.h"
#include "toolchain/instrument/tracing.h"
#include "toolchain/speculation.h"
#include "toolchain/transform/components/qsort.h"
#include "toolchain/transform/components/tuned_code.h"
#include "toolchain/transform/loops/planned_loops.h"

#include <llvm/Analysis/GlobalsModRef.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

#include <functional>
#include <optional>

using namespace llvm;

namespace parloom {
namespace {

using environment::setting;

struct Stage : PassInfoMixin<Stage> {
  using Action = std::function<void(Module &, FunctionAnalysisManager &)>;

  explicit Stage(Action action) : action(std::move(action)) {}
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) const {
    try {
      action(module, analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager());
    } catch (const std::exception &error) {
      module.getContext().emitError(Twine("parloom: ") + error.what());
    }
    return PreservedAnalyses::none();
  }

  Action action;
};

/// What the stages of one compilation share.
class Compilation {
public:
  void begin(Module &module) {
    names.emplace(module, setting(environment::root), setting(environment::generated));
    if (!setting(environment::unit).empty())
      summarizer.emplace(module, *names);
    if (const std::string file = setting(environment::plan); !file.empty())
      plan = readPlan(file);
    if (const std::string folder = setting(environment::componentSites); !folder.empty())
      writeComponentSites(bindComponents(module, *names, {}), folder);
    if (const std::string bindings = setting(environment::bindings); !bindings.empty())
      bindComponents(module, *names, parseBindings(bindings));
    applyOptions(module, plan.tuning.options);
  }

  void transform(Module &module, FunctionAnalysisManager &analyses) {
    if (!names || !segments.empty())
      return;
    if (plan != Plan())
      markDeepBinding(module);
    ModuleRegions regions;
    for (Function &function : module)
      if (!function.isDeclaration())
        regions.emplace_back(&function, names->regionsOf(function));
    if (summarizer) {
      writeRegionTable(module, *names, setting(environment::unit), analyses);
      summarizer->write(regions, setting(environment::unit));
    }
    if (setting(environment::stage) == environment::probeStage) {
      const std::filesystem::path state = setting(environment::state);
      writeRegionTable(module, *names, state / layout::modules, analyses);
      writeProofs(*names, regions, plan, state / layout::graphs, analyses);
      addTracers(module, *names, regions, plan, state / layout::graphs, analyses);
      insertProbes(module, *names, regions, readFbFile(state / layout::fbFile));
    } else {
      speculation.transform(*names, regions, plan);
      loops.transform(module, *names, regions, plan, analyses);
    }
    check(module);
  }

  void instrument(Module &module, FunctionAnalysisManager &analyses) {
    if (names && segments == environment::countingSegments)
      countSegments(module, *names,
                    std::filesystem::path(setting(environment::state)) / layout::segments,
                    analyses);
    else if (names && segments == environment::timingSegments)
      labelSegments(module, *names, analyses);
    inlineComparators(module);
    speculation.instrument(module, analyses);
    loops.finish(module);
    finishBindings(module);
    check(module);
  }

private:
  /// Release builds of Clang verify nothing, and would compile a fault of ours into wrong code.
  static void check(const Module &module) {
    bool hasBrokenDebugInfo = false;
    if (verifyModule(module, &errs(), &hasBrokenDebugInfo))
      report_fatal_error("parloom: the plugin made invalid code", false);
  }

  /// What `parloom predict` wants done with them, if anything.
  const std::string segments = setting(environment::segments);
  std::optional<RegionNames> names;
  std::optional<Summarizer> summarizer;
  Plan plan;
  Speculation speculation;
  LoopTransforms loops;
};

void registerPasses(PassBuilder &builder) {
  const auto compilation = std::make_shared<Compilation>();
  builder.registerPipelineStartEPCallback([=](ModulePassManager &passes, OptimizationLevel) {
    passes.addPass(Stage([=](Module &module, auto &) { compilation->begin(module); }));
  });
  builder.registerOptimizerEarlyEPCallback([=](ModulePassManager &passes, OptimizationLevel) {
    passes.addPass(Stage(std::bind_front(&Compilation::transform, compilation)));
    // A frame holds the addresses of globals that had never escaped.
    passes.addPass(RecomputeGlobalsAAPass());
  });
  builder.registerOptimizerLastEPCallback([=](ModulePassManager &passes, OptimizationLevel) {
    passes.addPass(Stage(std::bind_front(&Compilation::instrument, compilation)));
  });
}

} // namespace
} // namespace parloom

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Parloom", "1", parloom::registerPasses};
}
