// Joins the time profiles of the feedback loop's rounds.
#pragma once

#include "feedback/formats/profile.h"

namespace parloom {

/// `latest`, and the regions that only `earlier` probed, each with the share that it had then.
TimeProfile mergeRounds(const TimeProfile &earlier, TimeProfile latest);

} // namespace parloom
