#include "feedback/training/trainer.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/system/error.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <sys/stat.h>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// Changes whenever the file is written. An --output file is not deleted before a run, since it
/// may be an input too; so this tells a fresh result from the last run's.
std::optional<std::pair<time_t, long>> changeTime(const std::string &file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0)
    return std::nullopt;
  if (!S_ISREG(status.st_mode))
    throw Error("--output " + file + " is not a regular file; name each file by itself");
  return std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

} // namespace

Outcome Trainer::attempt(Variables variables, std::optional<double> limitSeconds) {
  ++runCount;
  variables.insert(builder.variables().begin(), builder.variables().end());
  makeEmptyFolder(workspace.statistics);
  const fs::path output = workspace.logs / "training.stdout";
  const fs::path errors = workspace.logs / "training.stderr";

  Outcome outcome;
  outcome.unwritten = request.outputs;
  for (std::size_t at = 0; at < request.training.size(); ++at) {
    const std::string &command = request.training[at];
    std::map<std::string, decltype(changeTime(""))> before;
    for (const std::string &file : request.outputs)
      before[file] = changeTime(file);

    variables[environment::stats] = workspace.statistics / fmt::format("{}.json", at);
    const Ending ending = run({inShell(command), variables, output, errors, limitSeconds});
    outcome.seconds += ending.seconds;
    if (!ending.succeeded()) {
      outcome.failure = fmt::format("the training command `{}` {}{}{}", command, ending.describe(),
                                    endOfLog(output), endOfLog(errors));
      break;
    }

    outcome.outputs[fmt::format("stdout of `{}`", command)] += readFile(output);
    outcome.outputs[fmt::format("stderr of `{}`", command)] += readFile(errors);
    for (const auto &[file, earlier] : before) {
      if (const auto now = changeTime(file); now && now != earlier) {
        outcome.outputs[fmt::format("{} after `{}`", file, command)] += readFile(file);
        std::erase(outcome.unwritten, file);
      }
    }
  }
  return outcome;
}

Outcome Trainer::train(const std::string &program, const Variables &variables) {
  Outcome outcome = attempt(variables);
  if (!outcome.failure.empty())
    throw Error("with " + program + ", " + outcome.failure);
  return outcome;
}

} // namespace parloom
