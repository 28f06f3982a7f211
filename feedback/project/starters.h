// `parloom init`: copies a starter from the installed templates.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace parloom {

inline const std::vector<std::string> starterKinds{"cmake", "make", "github", "gitlab"};

/// Leaves every existing file as it is, and says what it did. Throws Error if it wrote nothing.
void writeStarter(const std::string &kind, const std::filesystem::path &folder);

} // namespace parloom
