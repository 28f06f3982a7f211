#include "feedback/check/check.h"

#include "feedback/check/speed_floor.h"
#include "feedback/components/binding.h"
#include "feedback/flow/distribution.h"
#include "feedback/incremental/built_tree.h"
#include "feedback/incremental/currency.h"
#include "feedback/project/with_builder.h"
#include "feedback/system/progress.h"
#include "feedback/system/signals.h"
#include "feedback/timing/machine.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace parloom {
namespace {

using enum Finding::State;

constexpr unsigned serialRuns = 3;
/// A program that seems too slow gets further runs, in case the machine was busy.
constexpr std::size_t mostParallelRuns = 7;

class Checker {
public:
  Checker(const Workspace &workspace, const Request &request, Builder &builder, Plan plan)
      : workspace(workspace), request(request), builder(builder), plan(std::move(plan)),
        trainer(workspace, request, builder),
        verifier(workspace, builder, trainer, reference, this->plan.tuning) {}

  std::vector<Finding> run(std::optional<double> floor) {
    if (plan.mpi)
      checkLauncher(workspace, request, availableCores());
    say("building the serial program");
    builder.buildPlain();
    serialSeconds = trainSerially(trainer, reference, serialRuns, false);
    verifier.build(plan);
    const Finding currency = checkPlan();
    try {
      runParallel();
      const Finding speed = checkSpeed(floor);
      return {{Check::Result, Passed, "the same as the serial program's"}, currency, speed};
    } catch (const WrongResult &wrong) {
      return {{Check::Result, Failed, wrong.what()},
              currency,
              {Check::Speed, Skipped, "the result differs"}};
    }
  }

private:
  std::vector<std::string> findOutdatedRegions() {
    if (plan.mpi)
      return findOutdatedNests(*plan.mpi, readFingerprints(workspace.plan),
                               readNestSurveys(workspace.nests));
    // The baseline's own summaries must stay as they are.
    Workspace apart = workspace;
    apart.summaries = workspace.state / "checked";
    makeEmptyFolder(apart.summaries);
    const Program program =
        readProgram(describeTree(builder.latestCommands(), apart, request), apart);
    return findOutdated(plan, readFingerprints(workspace.plan), program);
  }

  Finding checkPlan() {
    const std::vector<std::string> outdated = findOutdatedRegions();
    if (outdated.empty())
      return {Check::Plan, Passed, "made for this code"};
    return {Check::Plan, Failed,
            fmt::format("out of date: {}; run `parloom build` and commit the plan",
                        fmt::join(outdated, "; "))};
  }

  void runParallel() {
    parallelSeconds.push_back(verifier.measure(speculativeRegionsOf(plan)).seconds);
  }

  Finding checkSpeed(std::optional<double> floor) {
    if (!floor)
      return {Check::Speed, Skipped, "not timed"};
    if ((plan == Plan() || (plan.mpi && plan.mpi->nests.empty())) && *floor <= 1)
      return {Check::Speed, Skipped, "the plan has no parallel region"};
    do
      runParallel();
    while (speedupOf(serialSeconds, parallelSeconds) < *floor &&
           parallelSeconds.size() < mostParallelRuns);
    const double speedup = speedupOf(serialSeconds, parallelSeconds);
    const bool isSlow = isClearlyUnder(*floor, serialSeconds, parallelSeconds);
    return {Check::Speed, isSlow ? Failed : Passed,
            fmt::format("{:.2f}x, {} the floor of {:.2f}x", speedup,
                        isSlow             ? "under"
                        : speedup < *floor ? "within the noise of"
                                           : "above",
                        *floor)};
  }

  const Workspace &workspace;
  const Request &request;
  Builder &builder;
  const Plan plan;
  Trainer trainer;
  Reference reference;
  Verifier verifier;
  std::vector<double> serialSeconds;
  std::vector<double> parallelSeconds;
};

} // namespace

const char *nameOf(Check check) {
  return check == Check::Plan ? "plan" : check == Check::Result ? "result" : "speed";
}

std::vector<Finding> checkProject(const Workspace &workspace, const Request &request,
                                  std::optional<double> floor) {
  if (!fs::exists(workspace.plan))
    return {{Check::Result, Skipped, "there is no plan"},
            {Check::Plan, Failed, "there is no parloom.plan; run `parloom build` and commit it"},
            {Check::Speed, Skipped, "there is no plan"}};
  holdSignals();
  claim(workspace);
  Plan plan = readPlan(workspace.plan);
  plan.tuning = components::comparablePartOf(plan.tuning, workspace.root);
  Request planned = request;
  planned.backend = plan.mpi ? mpiName : "";
  return withBuilder(workspace, planned, [&](const Request &captured, Builder &builder) {
    return Checker(workspace, captured, builder, plan).run(floor);
  });
}

} // namespace parloom
