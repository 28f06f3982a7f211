#include "compiler-wrapper/settings.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/layout.h"
#include "feedback/formats/plan.h"

#include <unistd.h>

#include <cstdlib>

namespace fs = std::filesystem;

namespace parloom::wrapper {
namespace {

fs::path pathIn(const char *variable) {
  const std::string value = environment::setting(variable);
  return value.empty() ? fs::path() : fs::absolute(value).lexically_normal();
}

void exportPath(const char *variable, const fs::path &path) {
  if (path.empty())
    unsetenv(variable);
  else
    setenv(variable, path.c_str(), 1);
}

fs::path planAbove(fs::path folder) {
  for (;; folder = folder.parent_path()) {
    std::error_code unreadable;
    if (fs::exists(folder / layout::plan, unreadable))
      return folder / layout::plan;
    if (folder == folder.root_path())
      return {};
  }
}

fs::path findPlan(const Command &command) {
  if (std::getenv(environment::plan) != nullptr)
    return pathIn(environment::plan);
  fs::path plan = planAbove(fs::current_path());
  if (plan.empty() && !command.sources.empty())
    plan = planAbove(fs::weakly_canonical(fs::absolute(command.sources.front()).parent_path()));
  return plan;
}

Stage parseStage(const std::string &name) {
  if (name == environment::plainStage)
    return Stage::Plain;
  if (name == environment::probeStage)
    return Stage::Probe;
  if (name == environment::parallelStage)
    return Stage::Parallel;
  throw std::runtime_error(std::string(environment::stage) + " has the unknown value '" + name +
                           "'; unset it");
}

Settings fromDriver(const std::string &stage) {
  Settings settings;
  settings.stage = parseStage(stage);
  settings.state = pathIn(environment::state);
  settings.root = pathIn(environment::root);
  if (settings.root.empty())
    settings.root = fs::current_path();
  if (settings.stage != Stage::Plain)
    settings.plan = pathIn(environment::plan);
  if (settings.stage == Stage::Parallel)
    settings.dependency = settings.root / layout::plan;
  return settings;
}

Settings fromPlan(const fs::path &plan) {
  Settings settings;
  if (plan.empty())
    return settings;
  settings.stage = Stage::Parallel;
  settings.plan = settings.dependency = plan;
  settings.root = plan.parent_path();
  // Where `parloom build` has run, the next one must know these outputs. Elsewhere, add no files.
  if (const fs::path state = settings.root / layout::state;
      access((state / layout::commands).c_str(), W_OK) == 0)
    settings.state = state;
  return settings;
}

} // namespace

Settings findSettings(const Command &command) {
  const char *stage = std::getenv(environment::stage);
  Settings settings = stage != nullptr ? fromDriver(stage) : fromPlan(findPlan(command));
  const Plan plan = settings.plan.empty() ? Plan() : readPlan(settings.plan);
  settings.planIsEmpty = plan == Plan();
  settings.tuning = plan.tuning;
  settings.generatesMpi =
      plan.mpi || (settings.stage == Stage::Probe && !pathIn(environment::nests).empty());
  return settings;
}

void exportSettings(const Settings &settings) {
  const bool probes = settings.stage == Stage::Probe;
  setenv(environment::stage, probes ? environment::probeStage : environment::parallelStage, 1);
  setenv(environment::root, settings.root.c_str(), 1);
  exportPath(environment::plan, settings.plan);
  exportPath(environment::generated, settings.generated);
  exportPath(environment::unit, settings.unit);
}

} // namespace parloom::wrapper
