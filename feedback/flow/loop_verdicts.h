// Adds the proved loops to a report that so far judges only speculation.
#pragma once

#include "feedback/questions/questions.h"

namespace parloom {

/// Every planned loop must have its row already. A serial loop gets the reason that tells most.
void addLoopVerdicts(Report &report, const LoopFindings &findings);

} // namespace parloom
