#include "feedback/project/model.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/system/error.h"
#include "feedback/system/signals.h"
#include "feedback/system/text.h"

#include <nlohmann/json.hpp>

namespace fs = std::filesystem;
using nlohmann::json;

namespace parloom {
namespace {

std::string modelText(const std::vector<CommandRecord> &commands) {
  json entries = json::array();
  for (const CommandRecord &command : commands) {
    const bool outputForEach = command.outputs.size() == command.sources.size();
    for (std::size_t at = 0; at < command.sources.size(); ++at)
      entries.push_back({{"directory", command.directory},
                         {"file", command.sources[at]},
                         {"output", command.outputs[outputForEach ? at : 0]},
                         {"arguments", command.arguments}});
  }
  return entries.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

} // namespace

void writeProjectModel(const std::vector<CommandRecord> &commands, const fs::path &file) {
  replaceFile(file, modelText(commands));
}

std::set<std::string> sourcesLeftOut(const std::vector<CommandRecord> &commands,
                                     const fs::path &file) {
  std::set<std::string> sources;
  for (const json &entry : json::parse(readFile(file)))
    sources.insert(entry.at("file").get<std::string>());
  // Through the same text, so that a name that is not UTF-8 is changed in the same way.
  for (const json &entry : json::parse(modelText(commands)))
    sources.erase(entry.at("file").get<std::string>());
  return sources;
}

void parseProject(const Workspace &workspace, const std::vector<std::string> &options,
                  Variables variables) {
  if (!fs::exists(workspace.model))
    throw Error("the project's commands are not known; run `parloom build` first");
  holdSignals();
  variables[environment::root] = workspace.root;
  const fs::path log = workspace.logs / "parse.log";
  std::set<std::vector<std::string>> done;
  for (const json &entry : json::parse(readFile(workspace.model))) {
    std::vector<std::string> words = entry.at("arguments");
    const auto end = std::ranges::find(words, "--");
    words.insert(words.insert(end, options.begin(), options.end()),
                 {"-fsyntax-only", "-w", "-Qunused-arguments", "-MF", "/dev/null"});
    words.insert(words.begin(), {"env", "-C", entry.at("directory")});
    if (!done.insert(words).second)
      continue;
    if (const Ending ending = run({words, variables, log, log, std::nullopt}); !ending.succeeded())
      throw Error("Clang " + ending.describe() + " on " + entry.at("file").get<std::string>() +
                  endOfLog(log));
  }
}

} // namespace parloom
