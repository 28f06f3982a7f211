// Messages for the user while a command works. Results go to stdout; these go to stderr.
#pragma once

#include <string>

namespace parloom {

/// One line about what happens now.
void say(const std::string &message);

/// "1 file", "2 files".
std::string counted(std::size_t count, const std::string &noun);

} // namespace parloom
