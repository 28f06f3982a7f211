// parloom-cc and parloom-c++: Clang, with Parloom's plugin and runtime where a plan asks for them.
#include "compiler-wrapper/additions.h"
#include "compiler-wrapper/bindings.h"
#include "compiler-wrapper/caches.h"
#include "compiler-wrapper/launch.h"
#include "compiler-wrapper/recording.h"
#include "compiler-wrapper/response_files.h"
#include "feedback/formats/environment.h"
#include "feedback/formats/installation.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace fs = std::filesystem;
using namespace parloom::wrapper;

namespace {

std::vector<std::string> clangArguments(const std::vector<std::string> &given,
                                        const std::optional<Launch> &launch) {
  std::vector<std::string> expanded = expandResponseFiles(given);
  const Command command = parseCommand(expanded);
  if (command.goal == Goal::NoCode)
    return given;

  Settings settings = launch ? findSettings(command, *launch) : findSettings(command);
  if (!settings.state.empty() && !isConfigureTest(command)) {
    expanded.insert(expanded.begin(), PARLOOM_CLANG);
    settings.unit = recordCommand(command, std::move(expanded), settings);
  }
  if (!isConfigureTest(command))
    bindComponents(settings);
  if (usesPlugin(command, settings))
    exportSettings(settings);
  return withAdditions(given, command, settings, parloom::installation::parts());
}

/// Never another wrapper, which would add everything twice.
std::vector<std::string> compilerOf(const std::optional<Launch> &launch) {
  std::vector<std::string> words =
      launch ? launch->compiler : std::vector<std::string>{PARLOOM_CLANG};
  if (fs::path(words.back()).filename().string().starts_with("parloom-c"))
    words.back() = PARLOOM_CLANG;
  return words;
}

int runClang(std::vector<std::string> arguments, const std::vector<std::string> &compiler) {
  arguments.insert(arguments.begin(), compiler.begin(), compiler.end());
  std::vector<char *> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string &argument : arguments)
    pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  // Clang may be among the compilers that the wrapper replaces.
  unsetenv(parloom::environment::compilers);
  execvp(pointers[0], pointers.data());
  std::fprintf(stderr, "%s: error: cannot run %s: %s\n", program_invocation_short_name, pointers[0],
               std::strerror(errno));
  return 127;
}

} // namespace

int main(int argc, char **argv) {
  try {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    const std::optional<Launch> launch = takeLaunch(arguments);
    if (launch && launch->compiler.empty()) {
      refreshSlices(*launch);
      return 0;
    }
    if (isCacheLookup(arguments))
      return 1;
    return runClang(clangArguments(arguments, launch), compilerOf(launch));
  } catch (const std::exception &error) {
    std::fprintf(stderr, "%s: error: %s\n", program_invocation_short_name, error.what());
    return 1;
  }
}
