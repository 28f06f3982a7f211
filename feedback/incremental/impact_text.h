// Tells the user what an edit means.
#pragma once

#include "feedback/incremental/impact.h"

namespace parloom {

/// One sentence a line. None if no code changed.
std::vector<std::string> describeImpact(const Impact &impact, const Program &after);

} // namespace parloom
