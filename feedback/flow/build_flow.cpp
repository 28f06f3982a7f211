#include "feedback/flow/build_flow.h"

#include "feedback/flow/decision.h"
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

/// It may be a newer Parloom's, or hold somebody's edits, so it is not simply replaced.
void checkEarlierPlan(const fs::path &file) {
  try {
    if (fs::exists(file))
      readPlan(file);
  } catch (const FormatError &error) {
    throw Error(std::string(error.what()) + "\n  Delete it to make a new plan.");
  }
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
    auto [plan, report] =
        decide(workspace, verifier, profiling, machine, reference.seconds(), timed);
    report.cores = machine.cores;
    report.probeRounds = profiling.rounds;
    report.probeOverhead = probeOverhead(profiling.profile);
    report.builds = builder.builds();
    report.trainingRuns = trainer.runs();
    report.unstable = reference.unstable();
    publish(plan, report);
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
