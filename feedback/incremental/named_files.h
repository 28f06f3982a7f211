// Guesses which files a user's command reads.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace parloom {

/// The regular files that words of a shell command name, also by a pattern, after "=" or after
/// `cd`. Those that it only redirects output to are left out.
std::set<std::filesystem::path> filesNamedBy(const std::string &command,
                                             const std::filesystem::path &folder);

} // namespace parloom
