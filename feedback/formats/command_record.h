// What the wrapper notes about one compile or link command.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace parloom {

/// All paths are absolute.
struct CommandRecord {
  std::filesystem::path directory;
  /// The user's command, as plain Clang would take it.
  std::vector<std::string> arguments;
  /// The files that it compiles or assembles.
  std::vector<std::filesystem::path> sources;
  /// The objects and archives that it links.
  std::vector<std::filesystem::path> linked;
  /// One for a link, otherwise one for each source.
  std::vector<std::filesystem::path> outputs;
  bool links = false;
  /// The option that kept the plugin out, if any.
  std::string serialOption;
  /// From `recipeOf`, if it was part of a parallel build.
  std::uint64_t recipe = 0;
  /// Nanoseconds since 1970.
  std::int64_t startedAt = 0;
};

/// The present time, as `startedAt` holds it.
std::int64_t recordClock();

/// Stands for the plan's text and this installation of Parloom.
std::uint64_t recipeOf(const std::filesystem::path &plan);

/// Where the plugin describes the command's sources, in the state folder.
std::filesystem::path unitFolderOf(const CommandRecord &record, const std::filesystem::path &state);
void writeCommandRecord(const CommandRecord &record, const std::filesystem::path &folder);
/// Sorted by output. A missing folder holds none, and a damaged record is as good as lost.
std::vector<CommandRecord> readCommandRecords(const std::filesystem::path &folder);

} // namespace parloom
