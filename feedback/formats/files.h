// Whole-file reading and writing, for every stored format.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace parloom {

/// Throws FormatError if the file cannot be read.
std::string readFile(const std::filesystem::path &file);

/// A reader sees the old contents or the new, even if the writer is killed or has rivals.
void replaceFile(const std::filesystem::path &file, std::string_view contents);

} // namespace parloom
