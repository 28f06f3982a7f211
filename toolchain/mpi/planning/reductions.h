#pragma once

#include "toolchain/mpi/planning/phase.h"

namespace parloom::mpi {

/// One for each statement of the loop that uses the variable. Empty unless it is a reduction.
std::vector<Reduction> reductionsOf(const Variable &variable, const Node &loop, Nest &nest);

} // namespace parloom::mpi
