// Arguments of the form @FILE.
#pragma once

#include <string>
#include <vector>

namespace parloom::wrapper {

/// Splits at white space, with GCC's rules for quotes and backslashes.
std::vector<std::string> splitResponseFile(const std::string &text);

/// Replaces each @FILE with the words in that file. One that names no regular file stays.
std::vector<std::string> expandResponseFiles(const std::vector<std::string> &arguments);

} // namespace parloom::wrapper
