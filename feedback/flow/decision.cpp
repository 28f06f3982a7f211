#include "feedback/flow/decision.h"

#include "feedback/report/measured_verdicts.h"

namespace parloom {
namespace {

/// Of 20 in all, the serial program takes 3, probes up to 3, tracing up to 4, the last check 1.
constexpr unsigned selectionRuns = 9;

std::set<std::string> namesIn(const Plan &plan) {
  std::set<std::string> names;
  for (const auto &[name, region] : plan.regions)
    names.insert(name);
  return names;
}

std::vector<std::string> hottestFirst(const Planning &planning) {
  std::vector<std::string> names;
  for (const Verdict &verdict : planning.verdicts)
    if (planning.plan.regions.contains(verdict.region))
      names.push_back(verdict.region);
  return names;
}

void dropSlowRegions(Planning &planning, const Profiling &profiling, Verifier &verifier,
                     Report &report) {
  const Selection selection =
      selectRegions(hottestFirst(planning), report.serialSeconds, selectionRuns,
                    [&](const auto &parallel) { return verifier.measure(parallel); });
  addSelection(report, selection);
  std::set<std::string> dropped = namesIn(planning.plan);
  std::erase_if(dropped, [&](const std::string &name) { return selection.kept.contains(name); });
  if (dropped.empty())
    return;
  planning.plan = selection.kept.empty()
                      ? Plan()
                      : withoutRegions(planning.plan, dropped, profiling.facts, profiling.profile);
  verifier.build(planning.plan);
  if (!selection.kept.empty())
    verifier.measure(selection.kept);
}

} // namespace

Decision decide(const Workspace &workspace, Verifier &verifier, const Profiling &profiling,
                const Machine &machine, double serialSeconds, bool timed) {
  Planning planning = choosePlan(profiling.facts, profiling.profile, machine, profiling.candidates,
                                 workspace.graphs, workspace.samples);
  Report report;
  report.serialSeconds = serialSeconds;
  for (const Verdict &verdict : planning.verdicts)
    report.regions.push_back({verdict, std::nullopt, std::nullopt});
  verifier.build(planning.plan);
  if (!planning.plan.regions.empty() && timed)
    dropSlowRegions(planning, profiling, verifier, report);
  else if (!planning.plan.regions.empty())
    addStatistics(report, verifier.measure(namesIn(planning.plan)).statistics);
  return {std::move(planning.plan), std::move(report)};
}

} // namespace parloom
