// What a compiler command does.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace parloom::wrapper {

/// Where the command stops. Of two options, the one that stops earlier wins.
enum class Goal : std::uint8_t { NoCode, Assembly, Object, Relocatable, Program };

/// Paths are as the user wrote them.
struct Command {
  Goal goal = Goal::Program;
  /// The files that it compiles or assembles; "-" is standard input.
  std::vector<std::filesystem::path> sources;
  /// Whether one of them is C or C++.
  bool compilesCode = false;
  /// The files that it hands to the linker by name.
  std::vector<std::filesystem::path> linked;
  std::vector<std::filesystem::path> libraryFolders;
  std::vector<std::string> libraries;
  /// The value of -o, or empty.
  std::filesystem::path output;
  bool writesDepfile = false;
  /// An option under which the plugin must stay out, or empty.
  std::string serialOption;
  bool hasOwnLibraries = false;
  bool isStatic = false;
  /// Not x86-64 Linux, for which alone there is a runtime.
  bool foreignTarget = false;
  /// Not for a shared library, a static program, or a sanitizer, which has a malloc of its own.
  bool mayInterposeMalloc = true;
  /// It holds "--", after which every argument is a file.
  bool endsOptions = false;

  [[nodiscard]] bool links() const { return goal >= Goal::Relocatable; }
  /// What -l finds in the folders of -L, with this ending where it names none.
  [[nodiscard]] std::vector<std::filesystem::path> foundLibraries(const std::string &ending) const;
  /// `linked`, and the archives that are found so.
  [[nodiscard]] std::vector<std::filesystem::path> linkedFiles() const;
  /// The files that it writes, with Clang's default names.
  [[nodiscard]] std::vector<std::filesystem::path> outputs() const;
};

/// `arguments` has no compiler name and no response files.
Command parseCommand(const std::vector<std::string> &arguments);

} // namespace parloom::wrapper
