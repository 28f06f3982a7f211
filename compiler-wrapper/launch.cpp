#include "compiler-wrapper/launch.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/formats/layout.h"
#include "feedback/formats/plan.h"
#include "feedback/formats/unit_name.h"

#include <cstdlib>

namespace fs = std::filesystem;

namespace parloom::wrapper {
namespace {

constexpr const char *sliceExtension = ".slice";

fs::path slicesOf(const Launch &launch) { return launch.buildFolder / "parloom" / "slices"; }

Plan planOf(const Launch &launch) {
  const fs::path file = launch.sourceFolder / layout::plan;
  return fs::exists(file) ? readPlan(file) : Plan();
}

/// Without what belongs to other files. A name with no file may be an inline function of any.
Plan sliceOf(Plan plan, const std::string &unit) {
  const auto isForeign = [&](const std::string &name) {
    return name.find(':') != std::string::npos && !name.starts_with(unit + ':');
  };
  const auto keepOwn = [&](auto &entries) {
    std::erase_if(entries, [&](const auto &entry) { return isForeign(entry.first); });
  };
  std::erase_if(plan.clones, isForeign);
  // One name stays, since a plan with no nest at all is compiled differently.
  if (plan.mpi && !plan.mpi->nests.empty()) {
    std::erase_if(plan.mpi->nests, isForeign);
    plan.mpi->nests.emplace();
  }
  keepOwn(plan.regions);
  keepOwn(plan.predictors);
  keepOwn(plan.tuning.components);
  keepOwn(plan.loops);
  if (plan.loops.empty())
    keepOwn(plan.summaries);
  // A region is compiled differently once any function has a tail.
  if (plan.regions.empty())
    keepOwn(plan.tails);
  return plan;
}

/// The unit's name, a zero, and its part of the plan. An unchanged file keeps its time.
fs::path writeSlice(const Plan &plan, const std::string &unit, const Launch &launch) {
  fs::path file =
      slicesOf(launch) / (std::to_string(std::hash<std::string>()(unit)) + sliceExtension);
  const std::string text = unit + '\0' + formatPlan(sliceOf(plan, unit));
  if (!fs::exists(file) || readFile(file) != text) {
    fs::create_directories(file.parent_path());
    replaceFile(file, text);
  }
  return file;
}

} // namespace

std::optional<Launch> takeLaunch(std::vector<std::string> &arguments) {
  constexpr std::size_t ownWords = 4;
  if (arguments.empty() || arguments[0] != "--parloom-launch")
    return std::nullopt;
  const std::size_t words =
      arguments.size() < ownWords ? 0 : std::strtoul(arguments[3].c_str(), nullptr, 10);
  if (arguments.size() < ownWords || words > arguments.size() - ownWords)
    throw std::runtime_error("--parloom-launch needs two folders, a number and that many words");
  const auto compiler = arguments.begin() + ownWords;
  Launch launch{arguments[1], arguments[2], {compiler, compiler + words}};
  arguments.erase(arguments.begin(), compiler + words);
  return launch;
}

Settings findSettings(const Command &command, const Launch &launch) {
  Settings settings;
  if (std::getenv(environment::stage) != nullptr) {
    settings = findSettings(command);
  } else {
    const Plan plan = planOf(launch);
    settings.stage = Stage::Parallel;
    settings.root = launch.sourceFolder;
    settings.planIsEmpty = plan == Plan();
    settings.tuning = plan.tuning;
    settings.generatesMpi = plan.mpi.has_value();
    if (!settings.planIsEmpty)
      settings.plan = settings.root / layout::plan;
    if (command.compilesCode)
      settings.dependency = writeSlice(
          plan, unitNameOf(command.sources.front(), settings.root, launch.buildFolder), launch);
  }
  settings.generated = launch.buildFolder;
  return settings;
}

void refreshSlices(const Launch &launch) {
  const Plan plan = planOf(launch);
  for (const fs::path &file : filesIn(slicesOf(launch), sliceExtension)) {
    const std::string text = readFile(file);
    writeSlice(plan, text.substr(0, text.find('\0')), launch);
  }
}

} // namespace parloom::wrapper
