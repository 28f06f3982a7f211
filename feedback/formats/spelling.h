// Tells a user what was probably meant.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parloom {

/// Such as "unknown key 'trip'; did you mean 'trips'? The choices are 'head' and 'trips'".
std::string describeUnknown(std::string_view kind, std::string_view word,
                            const std::vector<std::string_view> &known);

} // namespace parloom
