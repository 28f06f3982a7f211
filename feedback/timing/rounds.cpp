#include "feedback/timing/rounds.h"

namespace parloom {

TimeProfile mergeRounds(const TimeProfile &earlier, TimeProfile latest) {
  for (const auto &[name, time] : earlier.regions) {
    const auto [entry, dropped] = latest.regions.try_emplace(name, time);
    if (!dropped)
      continue;
    const double scale = latest.seconds / earlier.seconds;
    entry->second.seconds *= scale;
    for (auto &[parent, seconds] : entry->second.secondsByParent)
      seconds *= scale;
  }
  latest.executed.insert(earlier.executed.begin(), earlier.executed.end());
  latest.hasOtherThreads |= earlier.hasOtherThreads;
  return latest;
}

} // namespace parloom
