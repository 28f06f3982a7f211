#include "feedback/planning/loop_candidates.h"

#include "feedback/planning/candidates.h"
#include "feedback/planning/nesting.h"

#include <algorithm>
#include <cmath>

namespace parloom {
namespace {

/// Each costs only compile time, so many more are examined than can be traced.
constexpr std::size_t mostLoops = 64;
constexpr double leastShare = 0.008;

bool suits(Backend backend, const LoopProof &proof, const TimeProfile &profile) {
  if (backend == Backend::Threads)
    return proof.safety != Safety::Unsafe && spreadsItsWork(proof.region, profile);
  return backend == Backend::Polly ? proof.suitsPolly : proof.suitsParallelPolly;
}

} // namespace

PlannedLoops chooseLoopCandidates(const ProgramFacts &facts, const TimeProfile &profile,
                                  const std::set<Backend> &allowed) {
  std::multimap<double, std::string, std::greater<>> hottest;
  for (const auto &[name, time] : profile.regions)
    if (const auto region = facts.regions.find(name);
        region != facts.regions.end() && region->second.isLoop && time.entries != 0 &&
        time.seconds >= leastShare * profile.seconds && meanSeconds(time) >= shortestThreadedEntry)
      hottest.emplace(time.seconds, name);
  PlannedLoops loops;
  for (const auto &[seconds, name] : hottest) {
    const RegionTime &time = profile.regions.at(name);
    if (loops.size() < mostLoops && !allowed.empty())
      loops[name] = {allowed, rounded(meanSeconds(time) * 1e9), rounded(meanTrips(time))};
  }
  return loops;
}

PlannedLoops suitedLoops(const PlannedLoops &candidates, const LoopProofs &proofs,
                         const TimeProfile &profile, const std::set<Backend> &allowed) {
  PlannedLoops suited;
  for (auto [name, loop] : candidates) {
    const auto proof = proofs.find(name);
    std::erase_if(loop.backends, [&](Backend backend) {
      return proof == proofs.end() || !allowed.contains(backend) ||
             !suits(backend, proof->second, profile);
    });
    if (!loop.backends.empty())
      suited[name] = loop;
  }
  return suited;
}

void leaveToThreads(Plan &candidates, const LoopProofs &proofs, const TimeProfile &profile) {
  constexpr double nearlyAll = 0.9;
  const auto dependsOnInput = [](const ProofCondition &each) { return !each.question.empty(); };
  std::set<std::string> sure;
  for (const auto &[name, loop] :
       suitedLoops(candidates.loops, proofs, profile, {Backend::Threads}))
    if (std::ranges::none_of(proofs.at(name).conditions, dependsOnInput))
      sure.insert(name);
  Nesting nesting(profile, sure);
  std::erase_if(candidates.regions, [&](const auto &region) {
    return nesting.partInside(membersOf(region.first, region.second)) > nearlyAll;
  });
}

double predictedSaving(const std::string &loop, const TimeProfile &profile, unsigned cores) {
  const RegionTime &time = profile.regions.at(loop);
  const Scaling scaling{time.seconds, static_cast<double>(time.entries),
                        std::max(1.0, meanTrips(time))};
  return shareOf(loop, profile) *
         std::max(0.0, secondsSaved(nameOf(Backend::Threads), scaling, cores) / time.seconds);
}

} // namespace parloom
