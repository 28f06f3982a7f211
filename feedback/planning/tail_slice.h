// Builds a region's tail: all that some loads affect, found forwards through the sample.
// A tail is made of the step's own instructions, so it takes a call whole or not at all.
#pragma once

#include "feedback/planning/marks.h"
#include "feedback/planning/traced_region.h"

namespace parloom {

class TailSlice {
public:
  explicit TailSlice(const TracedRegion &region);

  /// Adds what the place affects, unless replaying that takes more than this part of the region's
  /// time.
  bool tryAdd(Place place, double allowedShare);

  [[nodiscard]] bool contains(Place place) const { return marks.has(region.topOf(place), inTail); }
  /// Of the region's time, for the replay.
  [[nodiscard]] double share() const { return marks.cost() / region.cost; }
  [[nodiscard]] SiteSet sites() const;

private:
  static constexpr std::uint8_t inTail = 1;

  double follow(Place place, bool trustsBranches);

  const TracedRegion &region;
  const SiteGraph &step;
  Marks marks;
  // By the step's instruction.
  std::vector<std::set<Place>> users;
  /// Each with the way that leads to it.
  std::vector<std::vector<std::pair<Place, unsigned>>> decided;
  std::vector<bool> advancesHiddenState;
};

} // namespace parloom
