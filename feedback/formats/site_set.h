// The text form of a set of sites: numbers and ranges, such as "0-3 7 12-13".
#pragma once

#include "feedback/formats/plan.h"

#include <optional>
#include <string>

namespace parloom {

/// Keeps a damaged range from filling the memory.
inline constexpr unsigned largestSite = 999'999;

std::string formatSites(const SiteSet &sites);
/// Empty if the text is malformed, or its numbers do not ascend.
std::optional<SiteSet> parseSites(const std::string &text);

} // namespace parloom
