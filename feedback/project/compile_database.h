// Reads a compile_commands.json that CMake, Meson or Bear wrote.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace parloom {

struct Execution {
  std::filesystem::path directory;
  /// The program first.
  std::vector<std::string> arguments;
};

/// Takes both the `arguments` and the `command` form. Throws Error, with the line of the entry.
std::vector<Execution> readCompileDatabase(const std::filesystem::path &file);

/// The object that a compilation writes, or nothing for another command.
std::filesystem::path objectOf(const Execution &compilation);

} // namespace parloom
