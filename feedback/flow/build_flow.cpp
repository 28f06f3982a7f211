#include "feedback/flow/build_flow.h"

#include "feedback/flow/profiling.h"
#include "feedback/flow/verifier.h"
#include "feedback/report/measured_verdicts.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"
#include "feedback/timing/machine.h"
#include "feedback/timing/offenders.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// Below this, starting the process and the clock's noise outweigh the program.
constexpr double shortestTraining = 0.05;
/// Of 20 in all, the serial program takes 3, probes up to 3, tracing up to 4, the last check 1.
constexpr unsigned selectionRuns = 9;

/// It may be a newer Parloom's, or hold somebody's edits, so it is not simply replaced.
void checkEarlierPlan(const fs::path &file) {
  try {
    if (fs::exists(file))
      readPlan(file);
  } catch (const FormatError &error) {
    throw Error(std::string(error.what()) + "\n  Delete it to make a new plan.");
  }
}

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

class Flow {
public:
  Flow(const Workspace &workspace, const Request &request, Builder &builder, Timing timing)
      : workspace(workspace), builder(builder), timed(timing == Timing::DropSlowRegions),
        trainer(workspace, request, builder), verifier(workspace, builder, trainer, reference) {}

  Report run() {
    runSerialProgram();
    const Machine machine = measureMachine();
    const Profiling profiling =
        profileProgram(workspace, builder, trainer, machine, reference.seconds());
    Planning planning = choosePlan(profiling.facts, profiling.profile, machine,
                                   profiling.candidates, workspace.graphs, workspace.samples);

    Report report;
    report.serialSeconds = reference.seconds();
    for (const Verdict &verdict : planning.verdicts)
      report.regions.push_back({verdict, std::nullopt, std::nullopt});
    verifier.build(planning.plan);
    if (!planning.plan.regions.empty() && timed)
      dropSlowRegions(planning, profiling, report);
    else if (!planning.plan.regions.empty())
      addStatistics(report, verifier.measure(namesIn(planning.plan)).statistics);

    report.cores = machine.cores;
    report.probeRounds = profiling.rounds;
    report.probeOverhead = probeOverhead(profiling.profile);
    report.builds = builder.builds();
    report.trainingRuns = trainer.runs();
    report.unstable = reference.unstable();
    publish(planning.plan, report);
    return report;
  }

private:
  void runSerialProgram() {
    say("building the serial program");
    builder.buildPlain();
    for (unsigned run = 0; run < (timed ? 3 : 2); ++run) {
      const Outcome outcome = trainer.train("the serial program");
      if (timed && outcome.seconds < shortestTraining)
        throw Error(fmt::format("training took {:.0f} ms, which is too short to judge; "
                                "give --train an input that takes about a second",
                                1000 * outcome.seconds));
      if (run == 0 && !outcome.unwritten.empty())
        throw Error("no training command wrote the --output file " + outcome.unwritten.front());
      say(fmt::format("  training took {:.2f} s", outcome.seconds));
      reference.add(outcome);
    }
    for (const std::string &place : reference.unstable())
      say("  the serial program differs between its own runs in " + place +
          "; only what is stable is compared");
  }

  void dropSlowRegions(Planning &planning, const Profiling &profiling, Report &report) {
    const Selection selection =
        selectRegions(hottestFirst(planning), reference.seconds(), selectionRuns,
                      [&](const auto &parallel) { return verifier.measure(parallel); });
    addSelection(report, selection);
    std::set<std::string> dropped = namesIn(planning.plan);
    std::erase_if(dropped, [&](const std::string &name) { return selection.kept.contains(name); });
    if (dropped.empty())
      return;
    planning.plan = selection.kept.empty() ? Plan()
                                           : withoutRegions(planning.plan, dropped, profiling.facts,
                                                            profiling.profile);
    verifier.build(planning.plan);
    if (!selection.kept.empty())
      verifier.measure(selection.kept);
  }

  void publish(const Plan &plan, const Report &report) {
    stopIfInterrupted();
    writeReport(report, workspace.report);
    writePlan(plan, workspace.plan);
    // The objects depend on the plan, and must not look older than what they were built from.
    fs::last_write_time(workspace.plan, fs::last_write_time(workspace.draft));
  }

  const Workspace &workspace;
  Builder &builder;
  const bool timed;
  Trainer trainer;
  Reference reference;
  Verifier verifier;
};

} // namespace

Report buildProject(const Workspace &workspace, const Request &request, Timing timing) {
  holdSignals();
  checkEarlierPlan(workspace.plan);
  claim(workspace);
  rememberRequest(request, workspace.request);
  Builder builder(workspace, request);
  try {
    return Flow(workspace, request, builder, timing).run();
  } catch (...) {
    if (builder.removeUnverified())
      say("removed the instrumented and unverified objects and programs; the plan is unchanged");
    throw;
  }
}

} // namespace parloom
