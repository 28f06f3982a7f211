#include "feedback/report/source_lines.h"

#include "feedback/formats/files.h"
#include "feedback/system/text.h"

#include <unistd.h>

namespace parloom {

std::optional<std::string_view> SourceLines::at(const SourceLine &place) {
  const auto [entry, isNew] = files.try_emplace(place.file);
  File &file = entry->second;
  const std::filesystem::path path = root / place.file;
  if (std::error_code gone;
      isNew && is_regular_file(path, gone) && access(path.c_str(), R_OK) == 0) {
    file.text = readFile(path);
    file.lines = linesOf(file.text);
  }
  if (place.line == 0 || place.line > file.lines.size())
    return std::nullopt;
  return file.lines[place.line - 1];
}

std::size_t SourceLines::columnOf(const SourceLine &place) {
  const std::size_t indent = at(place).value_or("").find_first_not_of(" \t");
  return indent == std::string_view::npos ? 1 : indent + 1;
}

} // namespace parloom
