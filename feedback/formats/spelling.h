// Names as a user spells them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parloom {

/// A function's symbol as its source has it, without parameters.
std::string readableName(const std::string &symbol);

/// Such as "unknown key 'trip'; did you mean 'trips'? The choices are 'head' and 'trips'".
std::string describeUnknown(std::string_view kind, std::string_view word,
                            const std::vector<std::string_view> &known);

} // namespace parloom
