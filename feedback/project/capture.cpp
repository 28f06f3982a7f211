#include "feedback/project/capture.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/installation.h"
#include "feedback/project/compile_database.h"
#include "feedback/project/products.h"
#include "feedback/system/error.h"
#include "feedback/system/process.h"
#include "feedback/system/progress.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <cstdlib>

namespace fs = std::filesystem;

namespace parloom {
namespace {

void watchWithBear(const Request &request, const fs::path &database, const Workspace &workspace) {
  say("watching the build with Bear");
  const fs::path log = workspace.logs / "capture.log";
  // It may fail if there is nothing to clean.
  if (!request.clean.empty())
    run({inShell(request.clean), {}, log, log, std::nullopt});
  const fs::path unfinished = workspace.state / "capturing.json";
  std::vector<std::string> watched{"bear", "--output", unfinished, "--"};
  watched.insert(watched.end(), request.build.begin(), request.build.end());
  if (const Ending ending = run({watched, {}, log, log, std::nullopt}); !ending.succeeded())
    throw Error(fmt::format("`{}` {}{}", shellWords(watched), ending.describe(), endOfLog(log)));
  if (readCompileDatabase(unfinished).empty())
    throw Error("Bear saw no compiler run. If the build found everything up to date, add "
                "--clean CMD or --compile-commands FILE.");
  fs::rename(unfinished, database);
}

std::string prepended(const char *variable, const std::string &entry) {
  const char *rest = std::getenv(variable);
  return fmt::format("{}={}{}{}", variable, entry, rest != nullptr ? ":" : "",
                     rest != nullptr ? rest : "");
}

} // namespace

Request withCapturedBuild(Request request, const Workspace &workspace) {
  if (!request.usesBear && request.database.empty())
    return request;
  const fs::path database =
      request.database.empty() ? workspace.state / "captured.json" : fs::path(request.database);
  if (request.database.empty() && !fs::exists(database))
    watchWithBear(request, database, workspace);

  // A database has no link commands.
  std::set<std::string> compilers{"c++", "cc", "clang", "clang++", "g++", "gcc"};
  const std::set<fs::path> recorded = productsOf(readCommandRecords(workspace.commands));
  for (const Execution &compilation : readCompileDatabase(database)) {
    const std::string program = fs::path(compilation.arguments[0]).filename();
    if (program.find("cc") != std::string::npos || program.find("++") != std::string::npos ||
        program.find("clang") != std::string::npos)
      compilers.insert(program);
    // Otherwise the build would take it for current.
    if (const fs::path object = objectOf(compilation);
        !object.empty() && !recorded.contains(fs::weakly_canonical(object)))
      removeProducts({object});
  }
  for (const char *launcher : {"ccache", "distcc", "sccache", "parloom-cc", "parloom-c++"})
    compilers.erase(launcher);

  // LD_PRELOAD cannot hold a path with spaces.
  request.build.insert(request.build.begin(),
                       {"env", prepended("LD_LIBRARY_PATH", installation::parts()),
                        prepended("LD_PRELOAD", "libparloom-redirect.so"),
                        fmt::format("{}=/{}/", environment::compilers, fmt::join(compilers, "/"))});
  say("the objects will need Parloom's runtime: build with `parloom build` from now on, or clean "
      "first");
  return request;
}

} // namespace parloom
