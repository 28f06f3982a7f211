#include "feedback/emit/mpi_source.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/nest_survey.h"
#include "feedback/formats/plan.h"
#include "feedback/project/model.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// From the sources as they are now.
std::vector<NestSurvey> translateSources(const Workspace &workspace) {
  makeEmptyFolder(workspace.nests);
  parseProject(workspace, installation::nestPluginOptions(),
               {{environment::stage, environment::parallelStage},
                {environment::plan, workspace.plan},
                {environment::nests, workspace.nests}});
  std::vector<NestSurvey> surveys = readNestSurveys(workspace.nests);
  std::erase_if(surveys, [](const NestSurvey &survey) { return survey.translation.empty(); });
  return surveys;
}

fs::path targetOf(const std::string &unit, const fs::path &folder) {
  fs::path target = folder;
  for (const fs::path &part : fs::path(unit).relative_path())
    target /= part == ".." ? "up" : part;
  // Only what an earlier run wrote is replaced.
  if (fs::exists(target) && !readFile(target).starts_with(translationMark))
    throw Error(target.string() + " exists, and Parloom did not write it; name another folder");
  return target;
}

} // namespace

std::string emitMpi(const Workspace &workspace, const fs::path &folder) {
  if (!fs::exists(workspace.plan) || !readPlan(workspace.plan).mpi)
    throw Error("the plan is not for MPI; run `parloom build --backend mpi` first");
  const std::vector<NestSurvey> surveys = translateSources(workspace);
  if (surveys.empty())
    throw Error("the plan changes no C source; run `parloom build --backend mpi` again");
  if (folder.empty() && surveys.size() == 1)
    return surveys.front().translation;
  if (folder.empty())
    throw Error(fmt::format("the plan changes {}; name a folder for them with --output-dir",
                            counted(surveys.size(), "source")));

  std::map<fs::path, const NestSurvey *> targets;
  for (const NestSurvey &survey : surveys)
    targets[targetOf(survey.unit, folder)] = &survey;
  std::string text;
  for (const auto &[target, survey] : targets) {
    fs::create_directories(target.parent_path());
    replaceFile(target, survey->translation);
    text += fmt::format("{} stands in for {}\n", target.string(), survey->unit);
  }
  return text + "Build with mpicc, -I for each source's own folder, and at the end: "
                "$(parloom emit --mpi --flags)\n";
}

std::string mpiBuildOptions() {
  std::vector<std::string> options{"-I" + (installation::parts() / "include").string(),
                                   "-Wl,-u,parloom_mpi_early_start"};
  std::ranges::copy(installation::mpiLibraries(), std::back_inserter(options));
  return shellWords(options) + "\n";
}

} // namespace parloom
