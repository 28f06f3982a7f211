#include "feedback/incremental/conditions.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/installation.h"
#include "feedback/incremental/named_files.h"
#include "feedback/system/digest.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace fs = std::filesystem;

namespace parloom {
namespace {

fs::path findClang() {
  std::istringstream folders(environment::setting("PATH"));
  std::error_code unreadable;
  for (std::string folder; std::getline(folders, folder, ':');)
    if (fs::exists(fs::path(folder) / installation::clang(), unreadable))
      return fs::canonical(fs::path(folder) / installation::clang());
  return {};
}

std::uint64_t stampOfInstallation() {
  std::set<fs::path> files{installation::commands() / "parloom",
                           installation::commands() / "parloom-cc", findClang()};
  std::error_code missing;
  files.insert(fs::directory_iterator(installation::parts(), missing), {});
  return stampOf({files.begin(), files.end()});
}

std::uint64_t digestOfTraining(const Request &request) {
  const std::string commands = shellWords(request.training);
  std::string text = commands + '\n' + shellWords(request.outputs);
  for (std::size_t at = 0; (at = commands.find('$', at)) != std::string::npos;) {
    const auto name = commands.begin() + (commands[++at] == '{' ? ++at : at);
    const auto end = std::find_if(name, commands.end(), [](unsigned char letter) {
      return std::isalnum(letter) == 0 && letter != '_';
    });
    text += '\n' + environment::setting(std::string({name, end}).c_str());
  }
  return digestOfText(text);
}

std::set<fs::path> filesNamedByTraining(const Request &request, const Workspace &workspace) {
  std::set<fs::path> files;
  for (const std::string &command : request.training)
    for (const fs::path &file : filesNamedBy(command, workspace.root))
      files.insert(file);
  return files;
}

} // namespace

Conditions presentConditions(const Workspace &workspace, const Request &request, unsigned cores,
                             std::int64_t trainedSince) {
  Conditions conditions{workspace.root,
                        stampOfInstallation(),
                        cores,
                        digestOfTraining(request),
                        {},
                        filesNamedByTraining(request, workspace)};
  for (const fs::path &file : conditions.named)
    if (changeTimeOf(file) < trainedSince)
      conditions.trainingInputs[file] = digestOf({file});
  return conditions;
}

std::optional<std::string> findChangedCondition(const Conditions &earlier,
                                                const Workspace &workspace, const Request &request,
                                                unsigned cores) {
  if (earlier.root != workspace.root)
    return "the project has moved";
  if (earlier.installation != stampOfInstallation())
    return "Parloom or Clang has changed";
  if (earlier.cores != cores)
    return fmt::format("there are {} cores instead of {}", cores, earlier.cores);
  if (earlier.training != digestOfTraining(request))
    return "the training commands or the --output files have changed";
  for (const auto &[file, digest] : earlier.trainingInputs)
    if (digest != digestOf({file}))
      return fmt::format("the training input {} has changed", fs::proximate(file).string());
  for (const fs::path &file : filesNamedByTraining(request, workspace))
    if (!earlier.named.contains(file))
      return fmt::format("the training input {} is new", fs::proximate(file).string());
  return std::nullopt;
}

} // namespace parloom
