// Shows the user's own commands and output in messages.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace parloom {

/// As one would type the arguments into a shell.
std::string shellWords(const std::vector<std::string> &arguments);

/// Without the line ends. A last line end is followed by an empty line.
std::vector<std::string_view> linesOf(std::string_view text);

/// Cut to a length that suits a message, and without control characters.
std::string printable(std::string_view line);

/// The last lines of a command's output, each indented after a line end. Empty for no output.
std::string endOfLog(const std::filesystem::path &file);

} // namespace parloom
