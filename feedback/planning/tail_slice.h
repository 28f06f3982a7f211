// Builds a region's tail: all that some loads affect, found forwards through the sample.
// It takes a cheap call whole, and reaches into a heavy one.
#pragma once

#include "feedback/planning/marks.h"
#include "feedback/planning/traced_region.h"

namespace parloom {

class TailSlice {
public:
  explicit TailSlice(const TracedRegion &region);

  /// Adds what the places affect, unless replaying that takes more than this part of the region's
  /// time.
  bool tryAdd(const std::vector<Place> &readers, double allowedShare);

  /// Whether the place itself is in the tail, and whether it or a call around it is.
  [[nodiscard]] bool lists(Place place) const { return marks.has(place, Listed); }
  [[nodiscard]] bool contains(Place place) const { return marks.has(place, Replayed); }
  /// Of the region's time, for the replay.
  [[nodiscard]] double share() const { return marks.cost() / region.cost; }

  [[nodiscard]] SiteSet stepSites() const { return sitesOf(region.activations[0]); }
  /// By key, the functions that hold tail sites, and their callers.
  [[nodiscard]] std::map<std::string, SiteSet> functions() const;

private:
  enum Mark : std::uint8_t { Listed = 1, Replayed = 2 };

  /// A graph's dependences, forwards and by instruction.
  struct Effects {
    std::vector<std::vector<unsigned>> users;
    /// Each with the way that leads to it.
    std::vector<std::vector<std::pair<unsigned, unsigned>>> decided;
    std::vector<const Activation *> activations;
  };

  /// The outermost call around the place that is cheap enough to take whole, or the place.
  [[nodiscard]] Place partAround(Place place) const;
  double list(Place place);
  double replay(Place place);
  [[nodiscard]] SiteSet sitesOf(const Activation &activation) const;

  const TracedRegion &region;
  Marks marks;
  std::map<const SiteGraph *, Effects> effects;

  // The attempt in progress.
  double wholeCallCost = 0;
  bool trustsBranches = false;
};

} // namespace parloom
