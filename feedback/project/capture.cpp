#include "feedback/project/capture.h"

#include "feedback/formats/files.h"
#include "feedback/project/compile_database.h"
#include "feedback/project/products.h"
#include "feedback/system/error.h"
#include "feedback/system/process.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <regex>

namespace fs = std::filesystem;
using nlohmann::json;

namespace parloom {
namespace {

/// With any target before the name, and any version after it.
bool isNamed(const Execution &execution, const std::string &names) {
  return std::regex_match(fs::path(execution.arguments[0]).filename().string(),
                          std::regex("(.+-)?(" + names + ")(-[0-9.]+)?"));
}

/// What the build itself started, without what those programs started in turn.
std::vector<Execution> readTools(const fs::path &events) {
  std::vector<Execution> tools;
  std::set<std::int64_t> toolProcesses;
  const std::string text = readFile(events);
  for (const std::string_view line : linesOf(text)) {
    const json event = json::parse(line, nullptr, false);
    if (!event.contains("started"))
      continue;
    const json &started = event["started"];
    const Execution execution{
        started["execution"].value("working_dir", ""),
        started["execution"].value("arguments", std::vector<std::string>{""})};
    const bool isInner = toolProcesses.contains(started.value("ppid", 0)) ||
                         toolProcesses.contains(started.value("pid", 0));
    if (!isInner && !isNamed(execution, R"(cc|gcc|clang|c\+\+|g\+\+|clang\+\+|ar|ranlib)"))
      continue;
    toolProcesses.insert(started.value("pid", 0));
    if (!isInner)
      tools.push_back(execution);
  }
  return tools;
}

std::string scriptFor(const std::vector<Execution> &tools) {
  std::string script = "#!/bin/sh\n# The captured build, with Parloom's compilers.\nset -e\n";
  for (Execution tool : tools) {
    std::vector<std::string> &words = tool.arguments;
    script += "cd " + shellWords({tool.directory}) + "\n";
    // `ar q` appends, and so counts on the build to have removed the archive.
    if (isNamed(tool, "ar") && words.size() > 2 && words[1].find('q') != std::string::npos &&
        words[2].ends_with(".a"))
      script += shellWords({"rm", "-f", "--", words[2]}) + "\n";
    if (!isNamed(tool, "ar|ranlib"))
      words[0] = isNamed(tool, "cc|gcc|clang") ? "parloom-cc" : "parloom-c++";
    script += shellWords(words) + "\n";
  }
  return script;
}

void runStep(const std::vector<std::string> &arguments, const Workspace &workspace) {
  const fs::path log = workspace.logs / "capture.log";
  if (const Ending ending = run({arguments, {{"CCACHE_DISABLE", "1"}}, log, log, std::nullopt});
      !ending.succeeded())
    throw Error(fmt::format("`{}` {}{}", shellWords(arguments), ending.describe(), endOfLog(log)));
}

} // namespace

Request withCapturedBuild(Request request, const Workspace &workspace) {
  if (!request.usesBear && request.database.empty())
    return request;
  const fs::path events = workspace.state / "events.json";
  const fs::path script = workspace.state / "replay.sh";
  std::set<fs::path> products = productsOf(readCommandRecords(workspace.commands));
  if (!request.database.empty())
    for (const Execution &compilation : readCompileDatabase(request.database))
      products.insert(objectOf(compilation));
  products.erase("");

  say("watching the build with Bear");
  if (!request.clean.empty())
    runStep(inShell("{ " + request.clean + "\n} || true"), workspace);
  {
    const SetAside hidden(products);
    std::vector<std::string> watched{"bear", "intercept", "--output", events, "--"};
    watched.insert(watched.end(), request.build.begin(), request.build.end());
    fs::remove(events);
    runStep(watched, workspace);
  }
  const std::vector<Execution> tools = readTools(events);
  // They hold the whole environment.
  fs::remove(events);
  if (tools.empty())
    throw Error("Bear saw no compiler run. If the build found everything up to date, add --clean "
                "CMD or --compile-commands FILE.");
  replaceFile(script, scriptFor(tools));
  request.build = {"sh", script};
  // It might delete generated sources, which the script cannot make again.
  request.clean.clear();
  return request;
}

} // namespace parloom
