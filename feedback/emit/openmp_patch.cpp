#include "feedback/emit/openmp_patch.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/nest_survey.h"
#include "feedback/project/model.h"
#include "feedback/report/report.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <sys/wait.h>

#include <set>

namespace fs = std::filesystem;

namespace parloom {
namespace {

std::string diffOf(const NestSurvey &survey, const Workspace &workspace) {
  const fs::path patched = workspace.nests / "patched.c";
  const fs::path output = workspace.nests / "patch";
  const fs::path errors = workspace.logs / "diff.log";
  replaceFile(patched, survey.translation);
  // The tab ends a name that has spaces.
  const Ending ending =
      run({{"diff", "-u", "--label", "a/" + survey.unit + "\t", "--label",
            "b/" + survey.unit + "\t", "--", workspace.root / survey.unit, patched},
           {},
           output,
           errors,
           std::nullopt});
  if (!WIFEXITED(ending.status) || WEXITSTATUS(ending.status) > 1)
    throw Error("diff " + ending.describe() + endOfLog(errors));
  return readFile(output);
}

/// Why none of the unit's loops can take a directive, or empty.
std::string obstacleIn(const std::vector<NestSurvey> &surveys,
                       const std::set<std::string> &defined) {
  const NestSurvey &survey = surveys.front();
  if (survey.unit.starts_with("../") || survey.unit.starts_with('/'))
    return "its file is outside the project";
  if (surveys.size() > 1)
    return "its file is compiled in several ways that need different directives";
  for (const NestVerdict &loop : survey.nests)
    for (const std::string &name : loop.externals)
      if (defined.contains(name))
        return fmt::format("a loop of its file calls '{}', which the project defines itself", name);
  return "";
}

} // namespace

std::string emitOpenMp(const Workspace &workspace) {
  std::map<SourceLine, std::string> reasons;
  std::string wanted;
  for (const RegionReport &region : readReport(workspace.report).regions)
    if (const Verdict &verdict = region.verdict;
        verdict.parallel && region.proof && region.proof->safety != "unsafe") {
      reasons[verdict.location] =
          "it is not a loop in a C source of the project, or has moved since the last build";
      wanted += fmt::format("{} {}\n", verdict.location.line, verdict.location.file);
    }
  if (reasons.empty())
    throw Error("the plan has no proved loop; `parloom report` says what there is instead");

  makeEmptyFolder(workspace.nests);
  parseProject(workspace, installation::nestPluginOptions(),
               {{environment::openMpLoops, wanted}, {environment::nests, workspace.nests}});
  std::map<std::string, std::vector<NestSurvey>> byUnit;
  std::set<std::string> defined;
  for (NestSurvey &survey : readNestSurveys(workspace.nests)) {
    for (const CalleeVerdict &function : survey.callees)
      defined.insert(function.name);
    byUnit[survey.unit].push_back(std::move(survey));
  }
  std::string patch;
  for (const auto &[unit, surveys] : byUnit) {
    const std::string obstacle = obstacleIn(surveys, defined);
    for (const NestVerdict &loop : surveys.front().nests)
      reasons[{loop.file, loop.line}] = obstacle.empty() ? loop.reason : obstacle;
    if (obstacle.empty() && !surveys.front().translation.empty())
      patch += diffOf(surveys.front(), workspace);
  }
  for (const auto &[place, reason] : reasons)
    if (!reason.empty())
      say(fmt::format("left out {}: {}", formatPlace(place), reason));
  if (patch.empty())
    throw Error("no loop can take a directive");
  return patch;
}

} // namespace parloom
