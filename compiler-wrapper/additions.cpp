#include "compiler-wrapper/additions.h"

#include <algorithm>

namespace fs = std::filesystem;

namespace parloom::wrapper {
namespace {

bool isTestFile(const fs::path &file) {
  return file.stem() == "conftest" ||
         std::ranges::any_of(fs::absolute(file), [](const fs::path &part) {
           return part == "CMakeScratch" || part == "CMakeTmp" || part == "CompilerIdC" ||
                  part == "CompilerIdCXX" || part == "meson-private";
         });
}

bool needsRuntime(const Command &command, const Settings &settings) {
  return command.goal == Goal::Program && !command.foreignTarget && settings.stage != Stage::Plain;
}

} // namespace

bool isConfigureTest(const Command &command) {
  return std::ranges::any_of(command.sources, isTestFile) ||
         std::ranges::any_of(command.outputs(), isTestFile);
}

bool usesPlugin(const Command &command, const Settings &settings) {
  const bool wanted = settings.stage == Stage::Probe || !settings.planIsEmpty;
  return wanted && command.compilesCode && command.serialOption.empty() &&
         !isConfigureTest(command);
}

std::vector<std::string> withAdditions(std::vector<std::string> arguments, const Command &command,
                                       const Settings &settings, const fs::path &parts) {
  std::vector<std::string> leading;
  if (usesPlugin(command, settings)) {
    leading.push_back("-fpass-plugin=" + (parts / "parloom-plugin.so").string());
    // Asking for remarks makes Clang track source locations without emitting debug information.
    // The user's own -Rpass comes later, and so wins.
    leading.emplace_back("-Rpass=^parloom-no-such-pass$");
    // Variable names need full debug information, also after the user's -g0.
    if (settings.stage == Stage::Probe)
      arguments.insert(command.endsOptions ? arguments.begin() : arguments.end(), "-g");
  }
  // -MP keeps Make from failing once the plan is deleted.
  if (command.compilesCode && command.writesDepfile && !settings.dependency.empty() &&
      !isConfigureTest(command))
    leading.insert(leading.end(),
                   {"-MP", "-Xclang", "-fdepfile-entry=" + settings.dependency.string()});
  arguments.insert(arguments.begin(), leading.begin(), leading.end());

  // An archive at the end adds nothing to a program that does not refer to it. As a linker
  // option it is safe from an earlier -x.
  if (needsRuntime(command, settings)) {
    if (!command.endsOptions)
      arguments.emplace_back("-Xlinker");
    arguments.push_back(parts / "libparloom-runtime.a");
  }
  return arguments;
}

} // namespace parloom::wrapper
