// Builds a region's head: all that some stores need, found backwards through the sample.
#pragma once

#include "feedback/planning/marks.h"
#include "feedback/planning/traced_region.h"

namespace parloom {

/// What a head needs of one function.
struct FunctionSlice {
  SiteSet sites;
  /// False if it is only ever needed whole.
  bool isPartial = false;
};

class HeadSlice {
public:
  explicit HeadSlice(const TracedRegion &region);

  /// Adds what the place needs, unless that costs more than this part of the region's time.
  bool tryAdd(Place place, double allowedShare);

  /// The same, but only if it allocates nothing, on any path.
  bool tryAddWithoutAllocating(Place place, double allowedShare);

  /// Adds what is nearly free and guards against paths that the sample lacks.
  void harden();

  [[nodiscard]] bool contains(Place place) const { return marks.has(place, Runs); }
  [[nodiscard]] double share() const { return marks.cost() / region.cost; }

  [[nodiscard]] SiteSet stepSites() const { return sitesOf(region.activations[0]); }
  /// By function key.
  [[nodiscard]] std::map<std::string, FunctionSlice> functions() const;

private:
  enum Need : std::uint8_t {
    Runs = 1,
    /// Its result is used.
    Yields = 2,
    /// A call, with all of its callee.
    Whole = 4,
    /// A branch that always went one way, and may go that way without its test.
    Fixed = 8,
  };

  bool tryNeed(Place place, Need need, double allowedShare);
  double follow(Place place, std::uint8_t need);
  void needOperand(Place user, int operand);
  void needBranch(Place branch);
  void needWayTo(Place place);
  void needMemoryOf(Place place);
  void addUnsampledSide(Place branch);
  [[nodiscard]] SiteSet sitesOf(const Activation &activation) const;

  const TracedRegion &region;
  Marks marks;
  /// Parts of the names of library functions that the attempt in progress may not add.
  std::vector<std::string> barred;
};

} // namespace parloom
