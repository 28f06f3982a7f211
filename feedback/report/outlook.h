// What more cores would give, and what stands in the way.
#pragma once

#include "feedback/formats/profile.h"
#include "feedback/report/report.h"

namespace parloom {

/// Completes the regions' scaling, once the plan stands.
void addScaling(Report &report, const TimeProfile &profile);

/// Calibrated, if the report has a measurement.
ProgramScaling scalingOf(const Report &report);

struct Blocker {
  const RegionReport *region;
  /// Over the program as it is now, if this region ran as a proved loop does; on the report's
  /// cores, and on `manyCores`.
  double gain;
  double gainOnMany;
};

inline constexpr unsigned manyCores = 16;

/// The serial regions that take time from the parallel program, the largest gain first.
std::vector<Blocker> blockersOf(const Report &report);

} // namespace parloom
