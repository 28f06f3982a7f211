#include "feedback/flow/kept_trials.h"

#include <algorithm>

namespace parloom {
namespace {

bool doesSameWork(const std::string &name, const TimeProfile &before, const TimeProfile &now) {
  constexpr double noise = 1.5;
  if (!before.regions.contains(name) || !now.regions.contains(name))
    return false;
  const RegionTime &was = before.regions.at(name);
  const RegionTime &is = now.regions.at(name);
  return was.entries == is.entries && was.iterations == is.iterations &&
         std::max(was.seconds, is.seconds) < noise * std::min(was.seconds, is.seconds);
}

std::map<Backend, Variant> variantsOf(const RegionReport &region) {
  std::map<Backend, Variant> variants;
  for (const TrialReport &trial : region.proof->trials) {
    const auto backend =
        static_cast<Backend>(std::ranges::find(backendNames, trial.backend) - backendNames.begin());
    Variant &variant = variants[backend];
    variant.saving = 1 - 1 / trial.speedup;
    variant.changesResult = trial.changedResult;
    if (trial.backend == region.verdict.backend)
      variant.statistics = region.statistics;
  }
  return variants;
}

} // namespace

KeptTrials trialsToKeep(const Report &earlier, const Plan &unaffected, const TimeProfile &before,
                        const TimeProfile &now) {
  KeptTrials kept;
  for (const RegionReport &region : earlier.regions) {
    const std::string &name = region.verdict.region;
    if (!doesSameWork(firstMemberOf(name), before, now))
      continue;
    if (unaffected.loops.contains(name) && region.proof)
      kept.variants[name] = variantsOf(region);
    const bool isLoopsFigure = std::ranges::count(backendNames, region.verdict.backend) > 0;
    if (unaffected.regions.contains(name) && region.measuredSpeedup && !isLoopsFigure) {
      // It saves as much as before, of a run that may be longer or shorter.
      const double partSaved = (1 - 1 / *region.measuredSpeedup) * before.seconds / now.seconds;
      if (partSaved < 1)
        kept.speedups[name] = 1 / (1 - partSaved);
    }
  }
  return kept;
}

} // namespace parloom
