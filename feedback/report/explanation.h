// One region in the user's own terms: its parts, its dependences, and what would free it.
#pragma once

#include "feedback/report/report.h"

namespace parloom {

/// Quotes the sources under `root`, where they can be read.
std::string explain(const RegionReport &region, const std::filesystem::path &root);

} // namespace parloom
