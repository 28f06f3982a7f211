// parloom-cc and parloom-c++: Clang, with Parloom's plugin and runtime where a plan asks for them.
#include "compiler-wrapper/additions.h"
#include "compiler-wrapper/recording.h"
#include "compiler-wrapper/response_files.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace fs = std::filesystem;
using namespace parloom::wrapper;

namespace {

std::vector<std::string> clangArguments(const std::vector<std::string> &given) {
  std::vector<std::string> expanded = expandResponseFiles(given);
  const Command command = parseCommand(expanded);
  if (command.goal == Goal::NoCode)
    return given;

  Settings settings = findSettings(command);
  if (!settings.state.empty() && !isConfigureTest(command)) {
    expanded.insert(expanded.begin(), PARLOOM_CLANG);
    settings.unit = recordCommand(command, std::move(expanded), settings);
  }
  if (usesPlugin(command, settings))
    exportSettings(settings);
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return withAdditions(given, command, settings, prefix / PARLOOM_PARTS_DIR);
}

int runClang(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), PARLOOM_CLANG);
  std::vector<char *> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string &argument : arguments)
    pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execvp(PARLOOM_CLANG, pointers.data());
  std::fprintf(stderr, "%s: error: cannot run %s: %s\n", program_invocation_short_name,
               PARLOOM_CLANG, std::strerror(errno));
  return 127;
}

} // namespace

int main(int argc, char **argv) {
  try {
    return runClang(clangArguments({argv + 1, argv + argc}));
  } catch (const std::exception &error) {
    std::fprintf(stderr, "%s: error: %s\n", program_invocation_short_name, error.what());
    return 1;
  }
}
