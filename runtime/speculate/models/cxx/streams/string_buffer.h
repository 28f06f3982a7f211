// std::stringbuf, which is only memory.
#pragma once

#include <sstream>
#include <string_view>

namespace parloom::speculate::models {

/// sputn.
std::streamsize putInString(std::stringbuf &buffer, std::string_view text);

/// Lets reading see what has been written.
void catchUpWithWriting(std::stringbuf &buffer);

std::streampos seekInString(std::stringbuf &buffer, std::streamoff distance,
                            std::ios::seekdir origin);

} // namespace parloom::speculate::models
