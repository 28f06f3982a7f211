// How the time profile alone judges a region.
#pragma once

#include "feedback/planning/planner.h"

namespace parloom {

/// A region with less of the training run's time is not reported, and not worth tracing.
inline constexpr double hotShare = 0.03;

/// Of one entry.
double meanSeconds(const RegionTime &time);
double meanTrips(const RegionTime &time);

/// Keeps two digits, so that a new training run changes little in a committed plan.
std::uint64_t rounded(double value);

/// A loop as a speculative region without hints.
PlannedRegion paceOf(const RegionTime &loop);

/// Whether more than one of a loop's iterations per entry does real work.
bool spreadsItsWork(const std::string &loop, const TimeProfile &profile);

/// The names of a planned region's loop or siblings.
std::vector<std::string> membersOf(const std::string &name, const PlannedRegion &planned);

} // namespace parloom
