#include "feedback/project/builder.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/stored.h"
#include "feedback/project/model.h"
#include "feedback/project/products.h"
#include "feedback/system/digest.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace fs = std::filesystem;

namespace parloom {
namespace {

constexpr const char *buildLog = "build.log";

/// CC is a bare name, since Make would split a path with spaces.
std::string pathWithWrappers() {
  const std::string folder = installation::commands();
  const char *setting = std::getenv("PATH");
  const std::string path = setting != nullptr ? setting : "/usr/bin:/bin";
  const bool listed = (":" + path + ":").find(":" + folder + ":") != std::string::npos;
  return listed ? path : folder + ":" + path;
}

bool compiles(const CommandRecord &command) { return !command.sources.empty(); }

void checkSerialOptions(const std::vector<CommandRecord> &commands) {
  std::map<std::string, std::size_t> filesByOption;
  for (const CommandRecord &command : commands)
    if (compiles(command))
      filesByOption[command.serialOption] += command.sources.size();
  if (!filesByOption.contains(""))
    throw Error(fmt::format("the build compiles with {}, under which Parloom leaves code as it is; "
                            "build without that option",
                            filesByOption.begin()->first));
  for (const auto &[option, files] : filesByOption)
    if (!option.empty())
      say(fmt::format("  left serial because of {}: {}", option, counted(files, "file")));
}

} // namespace

Builder::Builder(const Workspace &workspace, const Request &request)
    : workspace(workspace), request(request),
      stageVariables{{"CC", "parloom-cc"},
                     {"CXX", "parloom-c++"},
                     {"PATH", pathWithWrappers()},
                     // The stages differ only in variables that a compiler cache does not see.
                     {"CCACHE_DISABLE", "1"},
                     {environment::root, workspace.root},
                     {environment::state, workspace.state},
                     {environment::timeProfile, std::nullopt},
                     {environment::traceProfile, std::nullopt},
                     {environment::stats, std::nullopt},
                     {environment::nests, std::nullopt},
                     {environment::mpiLaunch, std::nullopt},
                     {environment::loopBackends, std::nullopt},
                     {environment::serialRegions, std::nullopt}} {}

void Builder::buildPlain() {
  const std::vector<CommandRecord> commands = build(environment::plainStage, {});
  unverifiedSince.reset();
  for (const CommandRecord &command : commands)
    for (const fs::path &file : command.linked)
      if (file.extension() == ".a" && changeTimeOf(file) >= started)
        ownArchives.insert(file);
  checkSerialOptions(commands);
  writeProjectModel(commands, workspace.model);
}

void Builder::buildProbed(const fs::path &candidates) {
  rebuild(environment::probeStage, candidates);
}

void Builder::buildSegmented(const char *purpose) {
  stageVariables[environment::segments] = purpose;
  if (!unverifiedSince)
    unverifiedSince = recordClock();
  build(environment::probeStage, {});
}

void Builder::buildParallel(const fs::path &plan) { rebuild(environment::parallelStage, plan); }

void Builder::buildAsNeeded(const fs::path &plan, const std::set<fs::path> &stale) {
  setStage(environment::parallelStage, plan);
  const SetAside hidden(stale);
  runBuildCommand();
}

void Builder::buildAfresh(const fs::path &plan) {
  const std::vector<CommandRecord> commands = build(environment::parallelStage, plan);
  checkSerialOptions(commands);
  writeProjectModel(commands, workspace.model);
}

bool Builder::removeUnverified() {
  if (!unverifiedSince)
    return false;
  const std::set<fs::path> products = productsOf(commandsSince(*unverifiedSince));
  removeProducts(products);
  return !products.empty();
}

void Builder::rebuild(const char *stage, const fs::path &plan) {
  if (!unverifiedSince)
    unverifiedSince = recordClock();
  std::set<std::string> leftOut = sourcesLeftOut(build(stage, plan), workspace.model);
  // A recursive Makefile may enter a folder only if its archive is missing.
  if (!leftOut.empty() && !ownArchives.empty()) {
    replaceFile(workspace.archives, cborOf(std::exchange(ownArchives, {})));
    leftOut = sourcesLeftOut(build(stage, plan), workspace.model);
  }
  if (!leftOut.empty())
    say(fmt::format("  not compiled again, and so left serial: {}, such as {}; "
                    "--clean CMD makes the build start afresh",
                    counted(leftOut.size(), "file"), fs::proximate(*leftOut.begin()).string()));
}

void Builder::setStage(const char *stage, const fs::path &plan) {
  stageVariables[environment::stage] = stage;
  stageVariables[environment::plan] = plan;
  if (stage != std::string_view(environment::probeStage))
    stageVariables[environment::segments] = std::nullopt;
  if (request.isForMpi() && !stageVariables[environment::segments]) {
    stageVariables[environment::nests] = workspace.nests;
    makeEmptyFolder(workspace.nests);
  }
}

void Builder::runBuildCommand() {
  const fs::path log = workspace.logs / buildLog;
  const Ending ending = run({request.build, stageVariables, log, log, std::nullopt});
  ++buildCount;
  if (!ending.succeeded())
    throw Error(fmt::format("the {} build `{}` {}{}", *stageVariables.at(environment::stage),
                            shellWords(request.build), ending.describe(), endOfLog(log)));
}

void Builder::runWithoutArchives() {
  try {
    const SetAside archives(readCbor<std::set<fs::path>>(workspace.archives));
    runBuildCommand();
  } catch (const std::runtime_error &) {
    // Not every build can make them again.
    fs::remove(workspace.archives);
    runBuildCommand();
  }
}

std::vector<CommandRecord> Builder::build(const char *stage, const fs::path &plan) {
  setStage(stage, plan);
  clean();
  removeUnverified();
  const SetAside earlier(productsOf(readCommandRecords(workspace.commands)));
  started = recordClock();
  if (fs::exists(workspace.archives))
    runWithoutArchives();
  else
    runBuildCommand();

  std::vector<CommandRecord> commands = commandsSince(started);
  if (std::ranges::none_of(commands, compiles))
    throw Error(fmt::format(
        "the build `{}` compiled nothing with parloom-cc or parloom-c++.\n"
        "  If it found everything up to date, add --clean CMD, such as --clean 'make clean'.\n"
        "  If it chose another compiler, build or configure with CC=parloom-cc CXX=parloom-c++,"
        " or add --bear.{}",
        shellWords(request.build), endOfLog(workspace.logs / buildLog)));
  return commands;
}

void Builder::clean() {
  if (request.clean.empty())
    return;
  const fs::path log = workspace.logs / "clean.log";
  const Ending ending = run({inShell(request.clean), stageVariables, log, log, std::nullopt});
  if (ending.succeeded())
    return;
  const std::string failure =
      fmt::format("the --clean command `{}` {}{}", request.clean, ending.describe(), endOfLog(log));
  // Before the first build there may be nothing to clean, which `rm *.o` calls a failure.
  constexpr int shellCannotRun = 126;
  if (started != 0 || WEXITSTATUS(ending.status) >= shellCannotRun)
    throw Error(failure);
  say("  going on, although " + failure);
}

std::vector<CommandRecord> Builder::commandsSince(std::int64_t time) const {
  std::vector<CommandRecord> commands = readCommandRecords(workspace.commands);
  std::erase_if(commands, [&](const CommandRecord &command) { return command.startedAt < time; });
  return commands;
}

} // namespace parloom
