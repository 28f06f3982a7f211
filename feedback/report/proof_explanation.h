// A loop's proof, its guard and its trials, in sentences.
#pragma once

#include "feedback/report/report.h"

namespace parloom {

/// The region must have a proof.
std::string explainProof(const RegionReport &region);

} // namespace parloom
