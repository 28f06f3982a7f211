// How often each segment will run at a large size.
//
// A segment's count is that of the loop around it, times the part of its iterations that the bounds
// and conditions give, times whatever the small runs show to be left. Where that rest is constant,
// as for a branch on the data, the count is symbolic. Otherwise it has to be fitted.
#pragma once

#include "feedback/prediction/growth.h"
#include "feedback/prediction/summation.h"

#include <set>

namespace parloom {

class Counts {
public:
  Counts(const SmallRuns &runs, std::int64_t size);

  Estimate ofSegment(const FunctionSegments &function, const CodeSegment &segment);
  Estimate ofIterations(const FunctionSegments &function, int loop);
  Estimate ofEntries(const FunctionSegments &function, int loop);
  /// For a counter of something that happens in this segment.
  Estimate ofAmount(SegmentId counter, const FunctionSegments &function,
                    const CodeSegment &segment);

  /// At the small size with this index.
  [[nodiscard]] double observed(SegmentId counter, std::size_t run) const;

private:
  /// One for each small size, and the last for the large one.
  using Sums = std::vector<double>;

  [[nodiscard]] Sums sumsFor(const FunctionSegments &function, int loop,
                             const std::vector<Formula> &conditions) const;
  Estimate ofCalls(const FunctionSegments &function);
  /// For what happens in each iteration of `loop`, under `conditions`.
  Estimate within(SegmentId counter, const FunctionSegments &function, int loop,
                  const std::vector<Formula> &conditions);
  /// `share` is what the formulas say about the ratio of `counter` to `base`.
  [[nodiscard]] Estimate follow(SegmentId counter, SegmentId base, const Estimate &baseEstimate,
                                const Sums &share) const;
  [[nodiscard]] std::vector<Observation> observations(SegmentId counter) const;

  const SmallRuns &runs;
  const double size;
  std::vector<Values> values;
  std::map<SegmentId, Estimate> known;
  std::multimap<std::string, std::pair<const FunctionSegments *, const CodeSegment *>> callers;
  std::set<const FunctionSegments *> open;
};

} // namespace parloom
