// The project's sources, as far as reports quote them.
#pragma once

#include "feedback/planning/verdict.h"

#include <optional>

namespace parloom {

class SourceLines {
public:
  explicit SourceLines(std::filesystem::path root) : root(std::move(root)) {}

  /// Nothing if the file is gone or shorter.
  std::optional<std::string_view> at(const SourceLine &place);
  /// That of the line's first character, from 1.
  std::size_t columnOf(const SourceLine &place);

private:
  struct File {
    std::string text;
    std::vector<std::string_view> lines;
  };

  std::filesystem::path root;
  std::map<std::string, File> files;
};

} // namespace parloom
