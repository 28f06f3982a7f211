#include "feedback/planning/candidates.h"

#include "feedback/planning/clone_list.h"
#include "feedback/planning/loop_candidates.h"

#include <algorithm>
#include <cmath>

namespace parloom {
namespace {

/// They share the time for tracing.
constexpr std::size_t mostCandidates = 6;
/// Parts of a group's time: a smaller sibling is no member, and a larger one leaves no gain.
constexpr double smallestSibling = 0.04;
constexpr double largestSibling = 0.72;

struct Candidate {
  /// That may overlap with other work.
  double seconds;
  std::string name;
  PlannedRegion planned;
};

PlannedRegion withPace(double secondsPerEntry, double trips) {
  PlannedRegion planned;
  planned.iterationNs = rounded(secondsPerEntry / trips * 1e9);
  planned.trips = rounded(trips);
  return planned;
}

void addLoops(std::vector<Candidate> &candidates, const ProgramFacts &facts,
              const TimeProfile &profile, const Machine &machine) {
  for (const auto &[name, time] : profile.regions) {
    const auto region = facts.regions.find(name);
    if (region == facts.regions.end() || !region->second.isLoop || time.entries == 0 ||
        !loopPays(meanSeconds(time), machine) || !spreadsItsWork(name, profile))
      continue;
    candidates.push_back({time.seconds * (1 - 1 / meanTrips(time)), name, paceOf(time)});
  }
}

/// `level` has the timed regions of one nesting level, in program order.
void addSiblings(std::vector<Candidate> &candidates, std::vector<std::string> level,
                 const TimeProfile &profile) {
  const auto secondsOf = [&](const std::string &name) { return profile.regions.at(name).seconds; };
  const auto sum = [&] {
    double seconds = 0;
    for (const std::string &name : level)
      seconds += secondsOf(name);
    return seconds;
  };
  const RegionTime &largest = profile.regions.at(*std::ranges::max_element(level, {}, secondsOf));
  const double least = std::min(smallestSibling * sum(), largest.seconds / 4);
  std::erase_if(level, [&](const std::string &name) {
    return secondsOf(name) < least || profile.regions.at(name).entries != largest.entries;
  });
  if (largest.seconds > largestSibling * sum())
    return;
  PlannedRegion planned =
      withPace(sum() / static_cast<double>(largest.entries), static_cast<double>(level.size()));
  planned.siblings.assign(level.begin() + 1, level.end());
  candidates.push_back({sum() - largest.seconds, level.front() + siblingsMark, planned});
}

} // namespace

double meanSeconds(const RegionTime &time) {
  return time.seconds / static_cast<double>(std::max<std::uint64_t>(time.entries, 1));
}

double meanTrips(const RegionTime &time) {
  return static_cast<double>(time.iterations) /
         static_cast<double>(std::max<std::uint64_t>(time.entries, 1));
}

std::uint64_t rounded(double value) {
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(value + 1)) - 1));
  return static_cast<std::uint64_t>(std::max(std::round(value / unit) * unit, 1.0));
}

PlannedRegion paceOf(const RegionTime &loop) {
  return withPace(meanSeconds(loop), meanTrips(loop));
}

bool spreadsItsWork(const std::string &loop, const TimeProfile &profile) {
  constexpr double mostOfIt = 0.75;
  const RegionTime &time = profile.regions.at(loop);
  // Such as a loop over the command line, of which one word names the input.
  const auto isSingleHeavyPart = [&](const auto &entry) {
    const auto inside = entry.second.secondsByParent.find(loop);
    return inside != entry.second.secondsByParent.end() &&
           inside->second > mostOfIt * time.seconds && entry.second.entries <= time.entries;
  };
  return time.iterations >= 2 * time.entries &&
         std::ranges::none_of(profile.regions, isSingleHeavyPart);
}

std::vector<std::string> membersOf(const std::string &name, const PlannedRegion &planned) {
  std::vector<std::string> members{firstMemberOf(name)};
  members.insert(members.end(), planned.siblings.begin(), planned.siblings.end());
  return members;
}

Plan chooseCandidates(const ProgramFacts &facts, const TimeProfile &profile, const Machine &machine,
                      const AllowedBackends &allowed) {
  Plan plan;
  plan.loops = chooseLoopCandidates(facts, profile, allowed.forLoops);
  listSummaries(plan, facts, profile);
  if (!allowed.speculation)
    return plan;

  std::vector<Candidate> candidates;
  addLoops(candidates, facts, profile, machine);
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> levels;
  for (const auto &[name, time] : profile.regions)
    if (const auto region = facts.regions.find(name);
        region != facts.regions.end() && siblingPays(meanSeconds(time), machine))
      levels[{region->second.function, region->second.parentLoop}].push_back(name);
  for (auto &[level, names] : levels) {
    std::ranges::sort(names, {},
                      [&](const std::string &name) { return facts.regions.at(name).order; });
    addSiblings(candidates, names, profile);
  }

  std::ranges::sort(candidates, std::greater(), &Candidate::seconds);
  for (const Candidate &candidate : candidates)
    if (candidate.seconds >= hotShare * profile.seconds && plan.regions.size() < mostCandidates)
      plan.regions[candidate.name] = candidate.planned;
  listClones(plan, facts, profile);
  return plan;
}

} // namespace parloom
