#include "feedback/flow/measured_verdicts.h"

#include <fmt/format.h>

namespace parloom {
namespace {

void drop(Verdict &verdict, double speedup, const RegionStatistics &statistics) {
  verdict.parallel = false;
  verdict.backend.clear();
  if (statistics.refused > statistics.accepted) {
    verdict.reasonId = "records-refused";
    verdict.reason = fmt::format("the program could use only {} of its helpers' {} records ({})",
                                 statistics.accepted, statistics.accepted + statistics.refused,
                                 statistics.lastRefusal);
  } else if (statistics.parallelIterations == 0) {
    verdict.reasonId = "no-helper-work";
    verdict.reason = "no helper finished any of its work in the parallel program";
    if (!statistics.lastRefusal.empty())
      verdict.reason += " (" + statistics.lastRefusal + ")";
    verdict.advice = "train on a longer input, with two or more idle cores";
  } else {
    verdict.reasonId = "not-faster";
    verdict.reason = fmt::format("it does not pay: alone in parallel it measured {:.2f}x", speedup);
    verdict.advice = "if other work ran meanwhile, build again on an idle machine";
  }
}

/// The planner's reason for the regions inside calls this one parallel.
void correctNested(Report &report, const Verdict &dropped) {
  for (RegionReport &region : report.regions)
    if (region.verdict.partOf == dropped.region)
      region.verdict.reason = fmt::format("it is part of the region at {}, which was tried instead",
                                          formatPlace(dropped.location));
}

} // namespace

void addStatistics(Report &report, const Statistics &statistics) {
  for (RegionReport &region : report.regions)
    if (const auto found = statistics.find(region.verdict.region); found != statistics.end())
      region.statistics = found->second;
}

void addSelection(Report &report, const Selection &selection) {
  addStatistics(report, selection.statistics);
  if (!selection.kept.empty())
    report.parallelSeconds = selection.parallelSeconds;
  for (RegionReport &region : report.regions) {
    const auto speedup = selection.speedups.find(region.verdict.region);
    if (speedup == selection.speedups.end())
      continue;
    region.measuredSpeedup = speedup->second;
    if (selection.kept.contains(speedup->first))
      continue;
    drop(region.verdict, speedup->second, region.statistics.value_or(RegionStatistics()));
    correctNested(report, region.verdict);
  }
}

} // namespace parloom
