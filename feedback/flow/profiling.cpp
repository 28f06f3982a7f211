#include "feedback/flow/profiling.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/fb_file.h"
#include "feedback/incremental/kept_samples.h"
#include "feedback/planning/clone_list.h"
#include "feedback/planning/loop_candidates.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/timing/offenders.h"
#include "feedback/timing/rounds.h"

#include <fmt/format.h>

namespace parloom {
namespace {

constexpr unsigned mostRounds = 3;
/// With the run itself, tracing takes at most five training runs, unless those are very short.
constexpr double tracingInRuns = 1.3;
constexpr double overtimeInRuns = 2.4;
constexpr double leastTraceMs = 120;
constexpr double leastOvertimeMs = 1000;

/// The candidates without the regions whose samples are kept.
Plan stillToExamine(const Plan &candidates, const Plan &sampled, const Profiling &profiling) {
  Plan rest = candidates;
  const auto isSampled = [&](const auto &region) {
    return sampled.regions.contains(region.first) &&
           sampled.regions.at(region.first).siblings == region.second.siblings;
  };
  if (std::erase_if(rest.regions, isSampled) > 0)
    listClones(rest, profiling.facts, profiling.profile);
  return rest;
}

void buildRound(const Workspace &workspace, Builder &builder, Plan examined, const Tuning &tuning,
                unsigned round) {
  const std::size_t traced = examined.regions.size();
  say(fmt::format("round {}: building with probes{}", round,
                  traced == 0 ? "" : " and tracers for " + counted(traced, "region")));
  removeUnsampledGraphs(workspace);
  examined.tuning = tuning;
  writePlan(examined, workspace.candidates);
  builder.buildProbed(examined == Plan() ? "" : workspace.candidates);
}

TimeProfile timeRound(const Workspace &workspace, Trainer &trainer, unsigned round) {
  makeEmptyFolder(workspace.times);
  trainer.train("the probed program", {{environment::timeProfile, workspace.times}});
  TimeProfile profile = readTimeProfile(workspace.times);
  if (round == 1 && profile.seconds == 0)
    throw Error("training ran no program with probes.\n"
                "  It must run what the build makes, not a copy installed elsewhere.\n"
                "  If the build kept old objects, add --clean CMD, such as --clean 'make clean'.\n"
                "  If it chose another compiler, configure with CC=parloom-cc CXX=parloom-c++.");
  say(fmt::format("  timed {}; the probes took {:.2f}% of the run",
                  counted(profile.regions.size(), "region"), 100 * probeOverhead(profile)));
  return profile;
}

void trace(const Workspace &workspace, Trainer &trainer, std::size_t regions, double seconds) {
  say("tracing the dependences of " + counted(regions, "region"));
  const double ms =
      std::max(leastTraceMs, tracingInRuns * seconds * 1000 / static_cast<double>(regions));
  const double overtimeMs = std::max(leastOvertimeMs, overtimeInRuns * seconds * 1000);
  trainer.train("the traced program",
                {{environment::traceProfile, workspace.samples},
                 {environment::traceBudget, fmt::format("{:.0f}", ms)},
                 {environment::traceOvertime, fmt::format("{:.0f}", overtimeMs)}});
}

} // namespace

Profiling profileProgram(const Workspace &workspace, Builder &builder, Trainer &trainer,
                         const Machine &machine, const AllowedBackends &allowed,
                         double trainingSeconds, Plan unaffected, const Tuning &tuning) {
  makeEmptyFolder(workspace.modules);
  keepSamplesOf(unaffected, workspace);
  Profiling profiling;
  Plan examined;
  for (std::set<std::string> unprobed;;) {
    RoundReport &round = profiling.rounds.emplace_back();
    const auto number = static_cast<unsigned>(profiling.rounds.size());
    writeFbFile(unprobed, workspace.fbFile);
    buildRound(workspace, builder, examined, tuning, number);
    const TimeProfile latest = timeRound(workspace, trainer, number);
    round = {latest.regions.size(), probeOverhead(latest)};
    profiling.facts = readProgramFacts(workspace.modules);
    profiling.profile = mergeRounds(profiling.profile, latest);
    if (number == mostRounds)
      break;

    const std::size_t before = unprobed.size();
    unprobed.merge(fineGrained(profiling.facts, latest, machine));
    round.removed = unprobed.size() - before;
    const bool isSettled = round.removed == 0;
    if (isSettled && examined != Plan())
      break;
    profiling.candidates = chooseCandidates(profiling.facts, profiling.profile, machine, allowed);
    examined = stillToExamine(profiling.candidates, unaffected, profiling);
    if (isSettled && examined == Plan())
      break;
  }
  leaveToThreads(profiling.candidates, readLoopProofs(workspace.graphs), profiling.profile);

  Plan kept = profiling.candidates;
  const std::size_t untraced = std::erase_if(
      kept.regions, [&](const auto &region) { return examined.regions.contains(region.first); });
  keepSamplesOf(kept, workspace);
  if (!kept.regions.empty())
    say("keeping the dependence samples of " + counted(kept.regions.size(), "region"));
  if (untraced > 0)
    trace(workspace, trainer, untraced, trainingSeconds);
  return profiling;
}

} // namespace parloom
