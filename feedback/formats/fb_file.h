// fb_file: the regions, and whole functions, that get no probes. One name a line, sorted.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace parloom {

/// A missing file is an empty list. Throws FormatError if the file cannot be read.
std::set<std::string> readFbFile(const std::filesystem::path &file);
/// Replaces the file atomically.
void writeFbFile(const std::set<std::string> &names, const std::filesystem::path &file);

} // namespace parloom
