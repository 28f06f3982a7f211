#include "compiler-wrapper/additions.h"

#include "compiler-wrapper/caches.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/layout.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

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

bool wantsPlugin(const Settings &settings) {
  return settings.stage == Stage::Probe || !settings.planIsEmpty;
}

bool mentions(const fs::path &file, std::string_view symbolPrefix) {
  std::error_code unreadable;
  const std::size_t size = fs::file_size(file, unreadable);
  if (unreadable)
    return false;
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  void *bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (bytes == MAP_FAILED)
    return false;
  const bool found = memmem(bytes, size, symbolPrefix.data(), symbolPrefix.size()) != nullptr;
  munmap(bytes, size);
  return found;
}

bool linksSymbols(const Command &command, std::string_view symbolPrefix) {
  return std::ranges::any_of(command.linkedFiles(),
                             [&](const fs::path &file) { return mentions(file, symbolPrefix); });
}

/// Outside the source tree a compilation finds the plan above its source, but a link finds none.
/// Only its objects can tell that they were compiled with one.
bool needsRuntime(const Command &command, const Settings &settings) {
  return command.goal == Goal::Program && !command.foreignTarget &&
         (wantsPlugin(settings) || linksSymbols(command, "__parloom"));
}

bool needsMpi(const Command &command, const Settings &settings) {
  if (command.goal != Goal::Program || command.foreignTarget || isConfigureTest(command))
    return false;
  return settings.plan.empty() ? linksSymbols(command, "parloom_mpi_ranks")
                               : settings.generatesMpi && settings.stage == Stage::Parallel;
}

/// Whether the program's own libraries might be meant to call its functions in place of libc's.
bool mayShareNames(const std::vector<std::string> &arguments, const Command &command) {
  return std::ranges::count(command.foundLibraries(".so"), ".so", &fs::path::extension) != 0 ||
         std::ranges::any_of(arguments, [](const std::string &word) {
           return !word.starts_with("-f") &&
                  std::ranges::any_of(
                      std::array{".so", "version-script", "rdynamic", "export-dynamic"},
                      [&](const char *part) { return word.find(part) != std::string::npos; });
         });
}

/// Helpers and tracers need to see every allocation. Probes alone do not.
bool needsHeap(const Command &command, const Settings &settings) {
  return command.mayInterposeMalloc && !isConfigureTest(command) &&
         (settings.stage != Stage::Probe || !settings.planIsEmpty);
}

} // namespace

bool isConfigureTest(const Command &command) {
  return std::ranges::any_of(command.sources, isTestFile) ||
         std::ranges::any_of(command.outputs(), isTestFile);
}

bool usesPlugin(const Command &command, const Settings &settings) {
  return (wantsPlugin(settings) || !settings.unit.empty()) && command.compilesCode &&
         command.serialOption.empty() && !isConfigureTest(command);
}

std::vector<std::string> withAdditions(std::vector<std::string> arguments, const Command &command,
                                       const Settings &settings, const fs::path &parts) {
  std::vector<std::string> leading;
  if (usesPlugin(command, settings)) {
    const fs::path plugin = parts / "parloom-plugin.so";
    leading.push_back("-fpass-plugin=" + plugin.string());
    leading.push_back(cacheKeyOption(settings, plugin));
    // The user's own options come later, and so win.
    std::ranges::copy_if(
        settings.tuning.options, std::back_inserter(leading),
        [](const std::string &option) { return std::ranges::count(layoutOptions, option) != 0; });
    if (settings.generatesMpi)
      std::ranges::copy(installation::nestPluginOptions(), std::back_inserter(leading));
    // Asking for remarks makes Clang track source locations without emitting debug information.
    // The user's own -Rpass comes later, and so wins.
    leading.emplace_back("-Rpass=^parloom-no-such-pass$");
    // Variable names need full debug information, also after the user's -g0.
    if (settings.stage == Stage::Probe)
      arguments.insert(command.endsOptions ? arguments.begin() : arguments.end(), "-g");
  }
  // Many Makefiles do not know the headers.
  if (!settings.unit.empty())
    leading.insert(leading.end(),
                   {"-Xclang", "-header-include-file", "-Xclang", settings.unit / layout::headers});
  // -MP keeps Make from failing once the plan is deleted.
  if (command.compilesCode && command.writesDepfile && !settings.dependency.empty() &&
      !isConfigureTest(command))
    leading.insert(leading.end(),
                   {"-MP", "-Xclang", "-fdepfile-entry=" + settings.dependency.string()});
  arguments.insert(arguments.begin(), leading.begin(), leading.end());

  // An archive at the end adds nothing to a program that does not refer to it. As a linker
  // option it is safe from an earlier -x.
  const auto addLibrary = [&](const std::string &library) {
    if (!command.endsOptions)
      arguments.emplace_back("-Xlinker");
    arguments.insert(command.endsOptions && library.starts_with('-') ? arguments.begin()
                                                                     : arguments.end(),
                     library);
  };
  const auto addArchive = [&](const char *name) { addLibrary(parts / name); };
  if (command.goal == Goal::Program && !command.foreignTarget && !command.hasOwnLibraries &&
      !command.isStatic)
    std::ranges::for_each(settings.componentLibraries, addLibrary);
  const bool linksMpi = needsMpi(command, settings);
  if (linksMpi && command.isStatic)
    throw std::runtime_error(
        "a program for MPI cannot be linked statically; leave out -static, or delete parloom.plan");
  if (linksMpi) {
    // Under mpirun, even a program with no nest must run only once.
    if (command.mayInterposeMalloc)
      arguments.insert(arguments.begin(), "-Wl,-u,parloom_mpi_early_start");
    if (command.mayInterposeMalloc && !mayShareNames(arguments, command))
      arguments.insert(arguments.begin(),
                       {"-Xlinker", "--version-script=" + (parts / "own_names.map").string()});
    std::ranges::for_each(installation::mpiLibraries(), addLibrary);
  }
  if (needsRuntime(command, settings)) {
    const bool namesLibc = std::ranges::count(command.libraries, "c") != 0;
    if (command.hasOwnLibraries && !namesLibc)
      addArchive("libparloom-stubs.a");
    addArchive("libparloom-runtime.a");
    if (!linksMpi && needsHeap(command, settings)) {
      // The program's shared libraries must find the executable's heap and runtime.
      arguments.insert(arguments.begin(),
                       "-Wl,-u,__parloom_heap,--export-dynamic-symbol=__parloom_*,"
                       "--export-dynamic-symbol=_Z*7parloom*");
      addArchive("libparloom-heap.a");
    }
    if (command.hasOwnLibraries && !command.endsOptions && namesLibc)
      arguments.emplace_back("-lc");
  }
  return arguments;
}

} // namespace parloom::wrapper
