#include "feedback/flow/reuse.h"

#include "feedback/formats/files.h"
#include "feedback/incremental/currency.h"
#include "feedback/incremental/impact_text.h"
#include "feedback/incremental/refresh.h"
#include "feedback/planning/candidates.h"
#include "feedback/planning/clone_list.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"

#include <fmt/format.h>

#include <utility>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// Of a full run's time. With some noise, a cold edit then still takes under a tenth.
constexpr double coldEditBudget = 0.07;
/// Other load on the machine explains less than this factor.
constexpr double clearChange = 2;

Reuse everything(const std::string &reason) {
  Reuse reuse;
  reuse.reasons = {"redoing everything: " + reason};
  return reuse;
}

Findings findingsOf(const Reuse &reuse, const Plan &plan) {
  Findings findings{reuse.baseline.heat, {}, {}, placesIn(toJson(reuse.report))};
  findings.hotRegions = regionsOf(reuse.unaffected);
  for (const RegionReport &region : reuse.report.regions)
    findings.hotRegions.try_emplace(region.verdict.region, 1, region.verdict.region);
  for (const auto *functions : {&plan.predictors, &plan.tails})
    for (const auto &[key, sites] : *functions)
      findings.sliced.insert(key);
  return findings;
}

Plan withListsFor(const Program &program, Plan plan, const TimeProfile &profile) {
  listClones(plan, program.facts, profile);
  listSummaries(plan, program.facts, profile);
  return plan;
}

class Review {
public:
  Review(const Occasion &occasion, Baseline baseline, Trainer &trainer)
      : occasion(occasion), workspace(occasion.workspace), trainer(trainer),
        plan(readPlan(workspace.baselinePlan)) {
    reuse.redo = Redo::Nothing;
    reuse.baseline = std::move(baseline);
    reuse.report = readReport(workspace.report);
    reuse.unaffected = readPlan(workspace.baselineCandidates);
  }

  Reuse conduct(Builder &builder) && {
    if (plan.tuning != occasion.tuning)
      return everything("the choice of `parloom tune` has changed");
    Baseline &baseline = reuse.baseline;
    const BuiltTree earlier = std::exchange(
        baseline.tree, refreshTree(baseline.tree, workspace, occasion.request, builder));
    for (const auto &[source, digest] : baseline.tree.opaqueSources)
      if (!earlier.opaqueSources.contains(source) || earlier.opaqueSources.at(source) != digest)
        return everything(fs::proximate(source).string() +
                          " changed, which Parloom cannot analyze");
    const std::optional<std::string> decisionReason = whyDecideAgain();
    if (earlier.units != baseline.tree.units)
      reviewEdit(readProgram(earlier, workspace), readProgram(baseline.tree, workspace),
                 decisionReason.has_value());
    if (decisionReason) {
      reuse.reasons.push_back("deciding again: " + *decisionReason);
      const bool suffices =
          baseline.isExact && baseline.backends == readProjectSettings(workspace.settings).backends;
      reuse.redo = std::min(reuse.redo, suffices ? Redo::Decision : Redo::Profiles);
    }
    reuse.keepsTrials = occasion.timed && !decisionReason;
    if (reuse.redo == Redo::Nothing)
      reuse.reasons.emplace_back(
          reuse.reasons.empty()
              ? "no code has changed; the plan and the figures are the last build's"
              : "no hot region is affected; the plan and the figures are the last build's");
    return std::move(reuse);
  }

private:
  [[nodiscard]] std::optional<std::string> whyDecideAgain() const {
    if (!fs::exists(workspace.plan))
      return "parloom.plan is gone";
    Plan present = readPlan(workspace.plan);
    present.tuning = plan.tuning;
    if (present != plan)
      return "parloom.plan is not the one that was verified";
    if (occasion.settings != reuse.baseline.settings)
      return "parloom.toml has changed";
    if (occasion.timed != reuse.baseline.timed)
      return occasion.timed ? "the last build had --no-timing" : "--no-timing is new";
    return std::nullopt;
  }

  void reviewEdit(const Program &before, const Program &after, bool trainsAnyway) {
    Baseline &baseline = reuse.baseline;
    Impact impact = assessImpact(before, after, findingsOf(reuse, plan));
    if (!impact.needsProfiling() &&
        withListsFor(before, plan, baseline.profile) != withListsFor(after, plan, baseline.profile))
      impact.shift = "the plan must list other functions";
    if (!impact.needsProfiling() && impact.touchesTraining && !trainsAnyway)
      impact.shift = checkTime();

    reuse.moves = LineMoves(before, after);
    reuse.report = reportFromJson(reuse.moves.followInReport(toJson(reuse.report)));
    reuse.reasons = describeImpact(impact, after);
    reuse.report.predatesEdit |= !impact.edited.empty();
    reuse.wasEdited = true;
    baseline.isExact = false;
    baseline.heat.ran.merge(impact.mayNowRun);
    if (impact.needsProfiling())
      reuse.redo = Redo::Profiles;
    for (const auto &[name, reason] : impact.outdated) {
      reuse.unaffected.regions.erase(name);
      reuse.unaffected.loops.erase(name);
    }
  }

  /// Cold code may decide how much the hot code has to do. Its result is not compared: the edit may
  /// have changed the serial result too, and the plan is safe without.
  std::string checkTime() {
    const double serial = reuse.report.serialSeconds;
    const double expected = reuse.report.parallelSeconds.value_or(serial);
    const double spent = static_cast<double>(recordClock() - began) / 1e9;
    if (!occasion.timed || spent + expected > coldEditBudget * reuse.baseline.fullSeconds)
      return "";
    say("training once, to see whether it takes as long as before");
    const Outcome outcome = trainer.attempt({});
    if (!outcome.failure.empty())
      return "training now fails";
    if (outcome.seconds > clearChange * serial || outcome.seconds < expected / clearChange)
      return fmt::format("training takes {:.2f} s instead of {:.2f} s", outcome.seconds, expected);
    return "";
  }

  const Occasion &occasion;
  const Workspace &workspace;
  Trainer &trainer;
  const std::int64_t began = recordClock();
  const Plan plan;
  Reuse reuse;
};

} // namespace

Reuse findReuse(const Occasion &occasion, Builder &builder, Trainer &trainer) {
  const Workspace &workspace = occasion.workspace;
  const std::string unusable = "the last build's state is incomplete or damaged";
  std::optional<Baseline> baseline = readBaseline(workspace);
  if (!baseline)
    return fs::exists(workspace.report) ? everything(unusable) : Reuse();
  if (baseline->conditions.root == workspace.root)
    removeUnrecorded(baseline->tree, workspace);
  if (const auto reason = findChangedCondition(baseline->conditions, workspace, occasion.request,
                                               occasion.machine.cores))
    return everything(*reason);
  try {
    if (isIntact(*baseline, workspace))
      return Review(occasion, std::move(*baseline), trainer).conduct(builder);
  } catch (const Error &) {
    throw;
  } catch (const std::exception &error) {
    return everything(unusable + " (" + error.what() + ")");
  }
  return everything(unusable);
}

} // namespace parloom
