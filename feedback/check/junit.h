// The findings of `parloom check`, for people and for CI servers.
#pragma once

#include "feedback/check/check.h"

namespace parloom {

std::string formatFindings(const std::vector<Finding> &findings);
std::string toJunit(const std::vector<Finding> &findings);

} // namespace parloom
