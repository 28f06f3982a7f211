#include "feedback/timing/offenders.h"

namespace parloom {
namespace {

/// Half the 1% that the last round may cost, as the overhead is an estimate. A region near the
/// profit threshold is far too long to reach this, so noise in its time never causes a round.
constexpr double negligibleOverhead = 0.005;
/// Fewer entries than this cost a few microseconds in all.
constexpr std::uint64_t manyEntries = 64;

bool offends(const RegionTime &time, const Machine &machine) {
  // A loop may also run as one of several siblings, and that test is the easier to pass.
  return time.entries >= manyEntries &&
         !siblingPays(time.seconds / static_cast<double>(time.entries), machine);
}

} // namespace

std::set<std::string> fineGrained(const ProgramFacts &facts, const TimeProfile &profile,
                                  const Machine &machine) {
  std::set<std::string> names;
  if (probeOverhead(profile) < negligibleOverhead)
    return names;
  for (const auto &[name, time] : profile.regions)
    if (offends(time, machine))
      names.insert(name);
  // These only shorten the next build, so they never cause one.
  if (!names.empty() && !profile.executed.empty())
    for (const auto &[key, function] : facts.functions)
      if (!profile.executed.contains(key))
        names.insert(key);
  return names;
}

double probeOverhead(const TimeProfile &profile) {
  return profile.seconds > 0 ? profile.probeSeconds / profile.seconds : 0;
}

} // namespace parloom
