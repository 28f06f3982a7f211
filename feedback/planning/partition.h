// Splits a traced region into head, body and tail, by finding a treatment for each dependence.
#pragma once

#include "feedback/planning/head_slice.h"

namespace parloom {

struct Partition {
  SiteSet head;
  SiteSet tail;
  std::map<std::string, FunctionSlice> functions;
  /// By function key.
  std::map<std::string, SiteSet> calleeTails;
  /// Parts of the region's time.
  double headShare = 0;
  double tailShare = 0;
  /// The part of the records that dependences without a treatment will spare.
  double acceptance = 1;
  std::vector<SourceLine> headLines;
  std::vector<SourceLine> tailLines;
  /// Those that block come first, the most frequent leading.
  std::vector<Dependence> dependences;
};

/// `skipped` is how many iterations lie between a helper's fork and its stretch.
Partition partitionRegion(const TracedRegion &region, double skipped);

} // namespace parloom
