#pragma once

#include <filesystem>
#include <string>

namespace parloom {

/// How plans name a compiled source: relative to `root`. One in the build folder `generated`, which
/// may be empty, starts with "$build/", so that it is the same in every build folder.
std::string unitNameOf(const std::filesystem::path &source, const std::filesystem::path &root,
                       const std::filesystem::path &generated);

/// Absolute, and without symbolic links as far as it exists.
std::filesystem::path resolved(const std::filesystem::path &path);

} // namespace parloom
