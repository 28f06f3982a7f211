#include "feedback/flow/build_flow.h"

#include "feedback/components/binding.h"
#include "feedback/flow/decision.h"
#include "feedback/flow/distribution.h"
#include "feedback/flow/reuse.h"
#include "feedback/formats/files.h"
#include "feedback/incremental/currency.h"
#include "feedback/incremental/kept_samples.h"
#include "feedback/project/with_builder.h"
#include "feedback/report/outlook.h"
#include "feedback/report/page/page.h"
#include "feedback/system/digest.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"
#include "feedback/timing/machine.h"
#include "feedback/timing/offenders.h"

#include <utility>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// A plan that cannot be read may be a newer Parloom's, or hold somebody's edits, so it stays.
Tuning tuningOfEarlierPlan(const fs::path &file) {
  try {
    return fs::exists(file) ? readPlan(file).tuning : Tuning();
  } catch (const FormatError &error) {
    throw Error(std::string(error.what()) + "\n  Delete it to make a new plan.");
  }
}

class Flow {
public:
  Flow(const Workspace &workspace, const Request &request, Builder &builder, Timing timing,
       Tuning tuning)
      : workspace(workspace), request(request), builder(builder),
        timed(timing == Timing::DropSlowRegions), tuning(std::move(tuning)),
        trainer(workspace, request, builder),
        verifier(workspace, builder, trainer, reference, comparable) {}

  Report run(Extent extent) {
    if (extent == Extent::WhatChanged)
      reuse =
          findReuse({workspace, request, machine, timed, settings, comparable}, builder, trainer);
    for (const std::string &reason : reuse.reasons)
      say(reason);
    if (reuse.redo == Redo::Nothing) {
      publishReport(reuse.report);
      followLinesInGraphs(reuse.moves, workspace);
      if (reuse.wasEdited && fs::exists(workspace.timeTree))
        replaceFile(workspace.timeTree, reuse.moves.followInReport(readFile(workspace.timeTree)));
    } else {
      redo();
    }
    if (reuse.redo != Redo::Nothing || reuse.wasEdited)
      renewFingerprints();
    saveBaseline(reuse.baseline, workspace);
    if (tuning != comparable) {
      say("building with all that `parloom tune` chose");
      builder.buildAfresh(workspace.plan);
    }
    return reuse.report;
  }

  /// Keeps nothing for the next build: it neither traces nor tries variants, so there is little to
  /// save.
  Report runForMpi() {
    if (tuning != Tuning())
      throw Error("a program for MPI cannot be tuned; delete parloom.plan, which holds a tuning");
    checkLauncher(workspace, request, machine.cores);
    fs::remove(workspace.baselineFile);
    runSerialProgram();
    const Profiling profiling = profileProgram(workspace, builder, trainer, machine, {false, {}},
                                               reference.seconds(), {}, {});
    Distribution distribution =
        distribute(workspace, verifier, profiling, reference.seconds(), timed);
    completeReport(distribution.report, profiling);
    publishReport(distribution.report);
    publishPlan(distribution.plan, distribution.fingerprints);
    return distribution.report;
  }

private:
  /// Returns when it was built.
  std::int64_t runSerialProgram() {
    say("building the serial program");
    builder.buildPlain();
    const std::int64_t builtAt = recordClock();
    trainSerially(trainer, reference, timed ? 3 : 2, timed);
    return builtAt;
  }

  void completeReport(Report &report, const Profiling &profiling) const {
    report.cores = machine.cores;
    report.rounds = profiling.rounds;
    report.probeOverhead = probeOverhead(profiling.profile);
    report.unstable = reference.unstable();
    report.hasOtherThreads = profiling.profile.hasOtherThreads;
    addScaling(report, profiling.profile);
    writeTimeTree(profiling.facts, profiling.profile, workspace);
  }

  /// A region gets no credit for what the tuning gains.
  double secondsToBeat() {
    if (comparable == Tuning())
      return reference.seconds();
    verifier.build({});
    const double seconds = verifier.measure({}).seconds;
    return timed ? std::min(seconds, verifier.measure({}).seconds) : seconds;
  }

  void redo() {
    const std::int64_t builtAt = runSerialProgram();
    const Profiling profiling = reuse.redo == Redo::Decision ? storedProfiling() : profile();
    auto [plan, report] = decide(workspace, verifier, profiling, machine, secondsToBeat(), timed);
    completeReport(report, profiling);
    publishReport(report);
    publishPlan(plan);
    reuse.report = std::move(report);

    plan.tuning = comparable;
    writePlan(plan, workspace.baselinePlan);
    writePlan(profiling.candidates, workspace.baselineCandidates);
    reuse.baseline.conditions = presentConditions(workspace, request, machine.cores, builtAt);
    renewBaseline(reuse.redo == Redo::Decision ? began : builtAt);
  }

  [[nodiscard]] Profiling storedProfiling() const {
    return {readProgramFacts(workspace.modules),
            reuse.baseline.profile,
            reuse.unaffected,
            reuse.report.rounds,
            {}};
  }

  Profiling profile() {
    if (reuse.redo == Redo::Everything)
      makeEmptyFolder(workspace.summaries);
    followLinesInGraphs(reuse.moves, workspace);
    Baseline &baseline = reuse.baseline;
    baseline.backends = readProjectSettings(workspace.settings).backends;
    Profiling profiling = profileProgram(workspace, builder, trainer, machine, baseline.backends,
                                         reference.seconds(), reuse.unaffected, comparable);
    if (reuse.keepsTrials)
      profiling.kept =
          trialsToKeep(reuse.report, reuse.unaffected, baseline.profile, profiling.profile);
    baseline.tree = describeTree(builder.latestCommands(), workspace, request);
    baseline.heat = measureHeat(readProgram(baseline.tree, workspace), profiling.profile);
    baseline.profile = profiling.profile;
    baseline.isExact = true;
    return profiling;
  }

  void renewBaseline(std::int64_t profiledSince) {
    Baseline &baseline = reuse.baseline;
    const std::vector<CommandRecord> commands = builder.latestCommands();
    BuiltTree profiled = std::exchange(baseline.tree, describeTree(commands, workspace, request));
    // The next build must then compare with the code that the profiles are of.
    if (wasEditedSince(profiledSince, commands, workspace))
      baseline.tree.units = std::move(profiled.units);
    baseline.timed = timed;
    baseline.settings = settings;
    if (reuse.redo == Redo::Everything)
      baseline.fullSeconds = static_cast<double>(recordClock() - began) / 1e9;
  }

  void publishReport(Report &report) {
    stopIfInterrupted();
    report.builds = builder.builds();
    report.trainingRuns = trainer.runs();
    report.redone = reuse.reasons;
    writeReport(report, workspace.report);
  }

  void publishPlan(Plan plan, const Fingerprints &fingerprints = {}) {
    plan.tuning = tuning;
    writePlan(plan, workspace.plan, fingerprints);
    // The objects depend on the plan, and must not look older than what they were built from.
    fs::last_write_time(workspace.plan, fs::last_write_time(workspace.draft));
  }

  /// They change no object, so the plan keeps its time.
  void renewFingerprints() {
    const Plan plan = readPlan(workspace.plan);
    if (plan == Plan())
      return;
    const Fingerprints present = fingerprintsOf(plan, readProgram(reuse.baseline.tree, workspace));
    if (present == readFingerprints(workspace.plan))
      return;
    const fs::file_time_type written = fs::last_write_time(workspace.plan);
    writePlan(plan, workspace.plan, present);
    fs::last_write_time(workspace.plan, written);
  }

  const Workspace &workspace;
  const Request &request;
  Builder &builder;
  const bool timed;
  const Tuning tuning;
  const Tuning comparable = components::comparablePartOf(tuning, workspace.root);
  const std::int64_t began = recordClock();
  const std::uint64_t settings = digestOf({workspace.settings});
  const Machine machine = measureMachine();
  Trainer trainer;
  Reference reference;
  Verifier verifier;
  Reuse reuse;
};

} // namespace

Report buildProject(const Workspace &workspace, const Request &request, Timing timing,
                    Extent extent) {
  holdSignals();
  claim(workspace);
  const Tuning tuning = tuningOfEarlierPlan(workspace.plan);
  rememberRequest(request, workspace.request);
  return withBuilder(workspace, request, [&](const Request &captured, Builder &builder) {
    Flow flow(workspace, captured, builder, timing, tuning);
    return request.isForMpi() ? flow.runForMpi() : flow.run(extent);
  });
}

} // namespace parloom
