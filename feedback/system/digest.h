// Numbers that change when files do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace parloom {

std::uint64_t digestOfText(std::string_view text);

/// Of their names, sizes and times. It also changes if the same bytes are written again.
std::uint64_t stampOf(const std::vector<std::filesystem::path> &files);

/// Of their names and contents; a file too large to read quickly stands by its stamp.
std::uint64_t digestOf(const std::vector<std::filesystem::path> &files);

/// When the file was last written, replaced or renamed, as `recordClock` counts. 0 if it is
/// missing.
std::int64_t changeTimeOf(const std::filesystem::path &file);

} // namespace parloom
