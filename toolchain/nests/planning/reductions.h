#pragma once

#include "toolchain/nests/planning/phase.h"

namespace parloom::nests {

/// One for each statement of the loop that uses the variable. Empty unless it is a reduction.
std::vector<Reduction> reductionsOf(const Variable &variable, const Node &loop, Nest &nest);

} // namespace parloom::nests
