#include "feedback/flow/profiling.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/fb_file.h"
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

void buildRound(const Workspace &workspace, Builder &builder, const Profiling &profiling) {
  const std::size_t traced = profiling.candidates.regions.size();
  say(fmt::format("round {}: building with probes{}", profiling.rounds,
                  traced == 0 ? "" : " and tracers for " + counted(traced, "region")));
  makeEmptyFolder(workspace.graphs);
  writePlan(profiling.candidates, workspace.candidates);
  builder.buildProbed(profiling.candidates == Plan() ? "" : workspace.candidates);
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
                         const Machine &machine, double trainingSeconds) {
  makeEmptyFolder(workspace.modules);
  makeEmptyFolder(workspace.samples);
  Profiling profiling;
  for (std::set<std::string> unprobed;;) {
    ++profiling.rounds;
    writeFbFile(unprobed, workspace.fbFile);
    buildRound(workspace, builder, profiling);
    const TimeProfile latest = timeRound(workspace, trainer, profiling.rounds);
    profiling.facts = readProgramFacts(workspace.modules);
    profiling.profile = mergeRounds(profiling.profile, latest);
    if (profiling.rounds == mostRounds)
      break;

    const std::size_t before = unprobed.size();
    unprobed.merge(fineGrained(profiling.facts, latest, machine));
    Plan next = chooseCandidates(profiling.facts, profiling.profile, machine,
                                 readProjectSettings(workspace.settings).backends);
    const bool lacksCandidates = profiling.candidates == Plan() && next != Plan();
    if (unprobed.size() == before && !lacksCandidates)
      break;
    profiling.candidates = std::move(next);
  }
  leaveToThreads(profiling.candidates, readLoopProofs(workspace.graphs), profiling.profile);
  if (!profiling.candidates.regions.empty())
    trace(workspace, trainer, profiling.candidates.regions.size(), trainingSeconds);
  return profiling;
}

} // namespace parloom
