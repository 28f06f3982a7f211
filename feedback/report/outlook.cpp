#include "feedback/report/outlook.h"

#include "feedback/planning/candidates.h"
#include "feedback/planning/nesting.h"

#include <algorithm>

namespace parloom {

void addScaling(Report &report, const TimeProfile &profile) {
  Nesting::Weights parallel;
  for (const RegionReport &region : report.regions)
    if (region.verdict.parallel)
      parallel[firstMemberOf(region.verdict.region)] = 1;
  Gains planned;
  for (RegionReport &region : report.regions) {
    Verdict &verdict = region.verdict;
    Scaling &scaling = verdict.scaling;
    const std::string name = firstMemberOf(verdict.region);
    scaling.seconds = verdict.share * report.serialSeconds;
    // A nest is named by its place in the source, and the profile by where that was inlined.
    if (!profile.regions.contains(name) || verdict.backend == mpiName) {
      scaling.pieces = 1e6;
      continue;
    }
    scaling.entries = static_cast<double>(profile.regions.at(name).entries);
    if (verdict.kind == "loop")
      scaling.pieces = std::max(1.0, meanTrips(profile.regions.at(name)));
    scaling.reach = 1 - partInsideOthers(name, parallel, profile);
    if (verdict.parallel)
      planned.push_back({{name}, verdict.share * scaling.reach});
    if (region.measuredSpeedup && verdict.backend.ends_with(nameOf(Backend::Polly))) {
      const double left = std::max(0.01, 1 - (1 - 1 / *region.measuredSpeedup) / verdict.share);
      scaling.serialGain =
          1 / left / (verdict.backend == nameOf(Backend::Polly) ? 1 : report.cores);
    }
  }
  // Of a serial region, only the part outside the parallel ones is left to gain.
  for (RegionReport &region : report.regions)
    if (Verdict &verdict = region.verdict;
        !verdict.parallel && profile.regions.contains(firstMemberOf(verdict.region)))
      verdict.scaling.reach =
          std::max(0.0, 1 - gainWithin({firstMemberOf(verdict.region)}, planned, profile) /
                                shareOf(firstMemberOf(verdict.region), profile));
}

ProgramScaling scalingOf(const Report &report) {
  ProgramScaling program{report.serialSeconds, {}};
  for (const RegionReport &region : report.regions)
    if (region.verdict.parallel)
      program.regions.push_back({region.verdict.backend, region.verdict.scaling});
  // mpirun's start would count as a slow pace.
  const bool usesMpi = std::ranges::count(program.regions, mpiName, &ScaledRegion::backend) != 0;
  if (report.parallelSeconds && !usesMpi)
    program.calibrate(report.cores, *report.parallelSeconds);
  return program;
}

std::vector<Blocker> blockersOf(const Report &report) {
  const ProgramScaling program = scalingOf(report);
  const std::pair now(program.secondsOn(report.cores), program.secondsOn(manyCores));
  std::vector<Blocker> blockers;
  for (const RegionReport &region : report.regions) {
    Scaling freed = region.verdict.scaling;
    freed.pieces = region.verdict.kind == "loop" ? freed.pieces : manyCores;
    const auto gainOn = [&](unsigned cores, double seconds) {
      const double saved = freed.reach * secondsSaved(nameOf(Backend::Threads), freed, cores);
      return seconds / std::max(seconds - saved, seconds / cores);
    };
    if (!region.verdict.parallel && gainOn(manyCores, now.second) > 1.01)
      blockers.push_back({&region, gainOn(report.cores, now.first), gainOn(manyCores, now.second)});
  }
  std::ranges::sort(blockers, std::greater(), &Blocker::gainOnMany);
  return blockers;
}

} // namespace parloom
