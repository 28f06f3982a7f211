// Puts Parloom's passes into Clang's pipeline.
#include "feedback/formats/environment.h"
#include "feedback/formats/fb_file.h"
#include "toolchain/instrument/probes.h"
#include "toolchain/regions/region_table.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

#include <functional>
#include <optional>

using namespace llvm;

namespace parloom {
namespace {

std::string setting(const char *variable) {
  const char *value = std::getenv(variable);
  return value != nullptr ? value : "";
}

struct Step : PassInfoMixin<Step> {
  explicit Step(std::function<PreservedAnalyses(Module &)> action) : action(std::move(action)) {}
  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) const { return action(module); }
  static bool isRequired() { return true; }

  std::function<PreservedAnalyses(Module &)> action;
};

PreservedAnalyses probe(Module &module, const RegionNames &names) {
  const std::filesystem::path state = setting(environment::state);
  writeRegionTable(module, names, state / "modules");
  ModuleRegions regions;
  for (Function &function : module)
    if (!function.isDeclaration())
      regions.emplace_back(&function, names.regionsOf(function));
  insertProbes(module, names, regions, readFbFile(state / "fb_file"));
  return PreservedAnalyses::none();
}

void registerPasses(PassBuilder &builder) {
  if (setting(environment::stage) != environment::probeStage)
    return;
  const auto names = std::make_shared<std::optional<RegionNames>>();
  builder.registerPipelineStartEPCallback([=](ModulePassManager &passes, OptimizationLevel) {
    passes.addPass(Step([=](Module &module) {
      names->emplace(module, setting(environment::root));
      return PreservedAnalyses::all();
    }));
  });
  builder.registerOptimizerEarlyEPCallback([=](ModulePassManager &passes, OptimizationLevel) {
    passes.addPass(Step([=](Module &module) { return probe(module, names->value()); }));
  });
}

} // namespace
} // namespace parloom

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Parloom", "1", parloom::registerPasses};
}
