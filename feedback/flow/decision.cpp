// Proved loops are tried first, since one run times them all. Speculation then has to beat them.
#include "feedback/flow/decision.h"

#include "feedback/flow/loop_stage.h"
#include "feedback/flow/loop_verdicts.h"
#include "feedback/flow/measured_verdicts.h"
#include "feedback/planning/candidates.h"
#include "feedback/questions/answers.h"
#include "feedback/system/progress.h"

#include <algorithm>

namespace parloom {
namespace {

/// Of 20 in all, the serial program takes 3, probes up to 3, tracing up to 4, the last check 1.
constexpr unsigned selectionRuns = 9;
/// The shares of loops and of speculation where both need runs.
constexpr unsigned fewestLoopRuns = 5;
constexpr unsigned fewestRegionRuns = 5;
constexpr unsigned mostConfirmations = 3;

class Decider {
public:
  Decider(const Workspace &workspace, Verifier &verifier, const Profiling &profiling,
          const Machine &machine, bool timed)
      : verifier(verifier), facts(profiling.facts), profile(profiling.profile), machine(machine),
        keptSpeedups(profiling.kept.speedups), timed(timed),
        settings(readProjectSettings(workspace.settings)), proofs(readLoopProofs(workspace.graphs)),
        judge(facts, profile, machine, workspace.graphs, workspace.samples),
        loops(profiling, proofs, settings, machine.cores, timed) {
    if (!settings.backends.speculation)
      return;
    for (const auto &[name, planned] : profiling.candidates.regions)
      judgements.push_back(judge.ofCandidate(name, planned));
    steerSpeculation(judgements, judge, profile, proofs, settings.answers);
  }

  Decision decide(double serialSeconds) {
    const bool willSpeculate =
        !choosePlan(facts, profile, judge, judgements, loops.predictedGains()).plan.regions.empty();
    loops.tryVariants(verifier, willSpeculate ? fewestLoopRuns : selectionRuns - 1);
    serialSeconds = std::min(serialSeconds, loops.selection().plainSeconds.value_or(serialSeconds));
    try {
      return complete(serialSeconds);
    } catch (const WrongResult &) {
      if (!usesPolly(loops.selection().chosen))
        throw;
      say("  it has not, so Polly is left out");
      loops.giveUpPolly();
      return complete(serialSeconds);
    }
  }

private:
  Decision complete(double serialSeconds) {
    report = Report();
    report.serialSeconds = serialSeconds;
    choice = loops.vouchedFor();
    choice.insert(loops.selection().chosen.begin(), loops.selection().chosen.end());
    planSpeculation();
    if (timed)
      dropWhatIsSlow();
    dropLoopsUnderSpeculation();
    plan = loops.withLoops(plan, choice);
    check();
    describeLoops();
    return {plan, report};
  }

  void planSpeculation() {
    std::vector<Judgement> rivals = judgements;
    for (Judgement &judgement : rivals)
      if (loops.vouchedFor().contains(judgement.verdict.region))
        judgement.verdict.parallel = false;
    const Planning planning = choosePlan(facts, profile, judge, rivals, loops.gainsOf(choice));
    plan = planning.plan;
    for (const Verdict &verdict : planning.verdicts)
      report.regions.push_back({verdict, std::nullopt, std::nullopt});
  }

  /// Hottest first.
  [[nodiscard]] std::vector<std::string> regionsOnTrial() const {
    std::vector<std::string> names;
    for (const RegionReport &region : report.regions)
      if (plan.regions.contains(region.verdict.region))
        names.push_back(region.verdict.region);
    for (const Judgement &judgement : judgements)
      if (judgement.isVouchedFor)
        std::erase(names, judgement.verdict.region);
    return names;
  }

  void dropWhatIsSlow() {
    const std::vector<std::string> regions = regionsOnTrial();
    if (regions.empty() && choice == loops.vouchedFor())
      return;
    const LoopChoice built = choice;
    verifier.build(loops.withLoops(plan, built));
    if (choice != loops.vouchedFor())
      confirmLoops();
    if (regions.empty())
      return;
    const unsigned runs = std::max(fewestRegionRuns, selectionRuns - loops.selection().runs);
    const std::optional<LoopChoice> inUse = choice == built ? std::nullopt : std::optional(choice);
    const Selection selection = selectRegions(
        regions, report.parallelSeconds.value_or(report.serialSeconds), runs,
        [&](const auto &parallel) { return verifier.measure(parallel, inUse); }, keptSpeedups);
    if (choice.empty())
      report.serialSeconds = selection.serialSeconds;
    addSelection(report, selection);
    std::set<std::string> dropped(regions.begin(), regions.end());
    std::erase_if(dropped, [&](const std::string &name) { return selection.kept.contains(name); });
    plan = withoutRegions(plan, dropped, facts, profile);
  }

  /// A loop's own time does not show what it costs others, as in their caches.
  void confirmLoops() {
    for (unsigned run = 0; run < mostConfirmations && !report.parallelSeconds; ++run)
      if (const double seconds = verifier.measure({}).seconds;
          report.serialSeconds / seconds >= leastSpeedup)
        report.parallelSeconds = seconds;
    if (!report.parallelSeconds)
      choice = loops.vouchedFor();
  }

  /// They would run as written.
  void dropLoopsUnderSpeculation() {
    std::set<std::string> members;
    for (const auto &[name, region] : plan.regions)
      std::ranges::copy(membersOf(name, region), std::inserter(members, members.end()));
    Nesting nesting(profile, members);
    const LoopChoice vouchedFor = loops.vouchedFor();
    std::erase_if(choice, [&](const auto &each) {
      return nesting.partInside(each.first) > 0.9 && !vouchedFor.contains(each.first);
    });
  }

  /// The program that is left has run at least once as its plan says.
  void check() {
    verifier.build(plan);
    if (plan == Plan() || verifier.hasRunAsPlanned())
      return;
    const Measurement last = verifier.measure(speculativeRegionsOf(plan));
    Statistics unreported = last.statistics;
    for (const RegionReport &region : report.regions)
      if (region.statistics || !plan.regions.contains(region.verdict.region))
        unreported.erase(region.verdict.region);
    addStatistics(report, unreported);
    if (timed)
      report.parallelSeconds =
          std::min(last.seconds, report.parallelSeconds.value_or(last.seconds));
  }

  void describeLoops() {
    Gains gains = loops.gainsOf(choice);
    LoopChoice unlisted = choice;
    for (const RegionReport &region : report.regions) {
      unlisted.erase(region.verdict.region);
      if (const auto planned = plan.regions.find(region.verdict.region);
          planned != plan.regions.end())
        gains.push_back({membersOf(planned->first, planned->second),
                         1 - 1 / region.measuredSpeedup.value_or(region.verdict.predictedSpeedup)});
    }
    for (const auto &[name, backend] : unlisted)
      report.regions.push_back({judge.ofOther(name), std::nullopt, std::nullopt});
    std::ranges::sort(report.regions, {}, [](const RegionReport &each) {
      return std::pair(-each.verdict.share, each.verdict.region);
    });
    const LoopFindings findings{
        facts, profile, machine, settings, proofs, loops.selection().results, choice};
    report.questions = findQuestions(findings, report, gains);
    report.staleAnswers = staleAnswers(settings.answers, proofs);
    addLoopVerdicts(report, findings);
  }

  Verifier &verifier;
  const ProgramFacts &facts;
  const TimeProfile &profile;
  const Machine &machine;
  const std::map<std::string, double> &keptSpeedups;
  const bool timed;
  const ProjectSettings settings;
  const LoopProofs proofs;
  const Judge judge;
  LoopStage loops;
  std::vector<Judgement> judgements;

  Plan plan;
  LoopChoice choice;
  Report report;
};

} // namespace

Decision decide(const Workspace &workspace, Verifier &verifier, const Profiling &profiling,
                const Machine &machine, double serialSeconds, bool timed) {
  return Decider(workspace, verifier, profiling, machine, timed).decide(serialSeconds);
}

} // namespace parloom
