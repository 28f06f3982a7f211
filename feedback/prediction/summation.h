// Counts how often a place in a function runs, by summing the bounds of the loops around it.
#pragma once

#include "feedback/formats/segments.h"

namespace parloom {

/// The recorded values that are tied to the size, at one size.
using Values = std::map<SegmentId, std::int64_t>;

/// Whether they need only these values, and the counters of loops whose bounds do.
bool hasTiedBounds(int loop, const FunctionSegments &function, const Values &values);

/// The iterations of `loop` in one call of the function, for which `conditions` hold. A loop that
/// is not tied counts as one iteration, and a condition that is not as true. Long loops whose
/// counters matter are sampled evenly.
double sumIterations(const FunctionSegments &function, int loop,
                     const std::vector<Formula> &conditions, const Values &values);

} // namespace parloom
