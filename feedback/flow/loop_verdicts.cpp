#include "feedback/flow/loop_verdicts.h"

#include "feedback/questions/answers.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

double speedupOf(const Variant &variant, const LoopResult &result) {
  return variant.saving < result.share ? result.share / (result.share - variant.saving) : 1;
}

ProofReport describe(const LoopProof &proof, const LoopResults &results) {
  constexpr std::array safetyNames{"safe", "conditional", "unsafe"};
  ProofReport report;
  report.safety = safetyNames.at(static_cast<std::size_t>(proof.safety));
  report.treatments = proof.treatments;
  report.reasonId = proof.reasonId;
  report.reason = proof.reason;

  const Variant *threads = findVariant(results, proof.region, Backend::Threads);
  RegionStatistics counts =
      threads != nullptr ? threads->statistics.value_or(RegionStatistics()) : RegionStatistics();
  report.guardPasses = counts.guardPasses;
  report.guardFailures = counts.failedGuards();
  for (std::size_t number = 0; number < proof.conditions.size(); ++number) {
    const std::string &statement = proof.conditions[number].statement;
    auto same = std::ranges::find(report.conditions, statement, &ConditionReport::statement);
    if (same == report.conditions.end())
      same = report.conditions.insert(same, {statement, 0});
    same->failures += counts.guardFailures[number];
  }

  if (const auto result = results.find(proof.region); result != results.end())
    for (const auto &[backend, variant] : result->second.variants)
      if (variant.changesResult || (variant.runs != 0 && variant.reach > 0))
        report.trials.push_back({std::string(nameOf(backend)), speedupOf(variant, result->second),
                                 variant.changesResult});
  return report;
}

void planLoop(RegionReport &region, Backend backend, const LoopFindings &findings) {
  Verdict &verdict = region.verdict;
  putInPlan(verdict, nameOf(backend));
  verdict.head.clear();
  verdict.tail.clear();
  verdict.dependences.clear();
  verdict.predictedSpeedup =
      backend == Backend::Polly
          ? 1
          : 1 / (1 - predictedSaving(verdict.region, findings.profile, findings.machine.cores));
  region.measuredSpeedup.reset();
  region.statistics.reset();
  if (const Variant *variant = findVariant(findings.results, verdict.region, backend)) {
    region.statistics = variant->statistics;
    if (variant->runs != 0 && variant->reach > 0)
      region.measuredSpeedup = 1 / (1 - variant->saving);
  }
}

/// Whether speculation's reason says something about the loop itself, such as a dependence.
bool isTelling(const Verdict &verdict) {
  static const std::set<std::string> others{"too-short",        "not-traced", "nested",
                                            "loops-are-better", "no-helpers", "unsupported",
                                            "small-gain",       "too-long"};
  return !others.contains(verdict.reasonId);
}

const Verdict *plannedAround(const Verdict &inner, const Report &report,
                             const LoopFindings &findings) {
  for (const RegionReport &outer : report.regions) {
    const Verdict &verdict = outer.verdict;
    if (verdict.parallel && verdict.region != inner.region &&
        (verdict.region == inner.partOf ||
         (findings.choice.contains(verdict.region) &&
          partInside(firstMemberOf(inner.region), verdict.region, findings.profile) > 0.5)))
      return &verdict;
  }
  return nullptr;
}

bool holdsPlannedLoops(const std::string &outer, const LoopFindings &findings) {
  const Gains gains = gainsOf(findings.choice, findings.results, findings.profile);
  return gainWithin({outer}, gains, findings.profile) > 0.05 * shareOf(outer, findings.profile);
}

void explainSerialLoop(Verdict &verdict, const ProofReport &proof, const LoopFindings &findings) {
  const auto failed = std::ranges::max_element(proof.conditions, {}, &ConditionReport::failures);
  const auto fastest = std::ranges::max_element(proof.trials, {}, &TrialReport::speedup);
  if (proof.safety == "unsafe")
    keepSerial(verdict, proof.reasonId, proof.reason);
  else if (isRuledOut(findings.proofs.at(verdict.region), findings.settings.answers))
    keepSerial(verdict, "answered-no", "you answered that a condition of its proof does not hold",
               "`parloom ask --answers` lists the answers, and --withdraw takes one back");
  else if (failed != proof.conditions.end() && proof.guardFailures > proof.guardPasses)
    keepSerial(verdict, "guard-failed",
               fmt::format("threads need that {}, which was false in {} of {} entries in training",
                           failed->statement, failed->failures,
                           proof.guardPasses + proof.guardFailures),
               "if it holds on real inputs, train on one of them, or say so in `parloom ask`");
  else if (holdsPlannedLoops(verdict.region, findings))
    keepSerial(verdict, "inner-is-better", "the loops inside it gain more");
  else if (fastest != proof.trials.end() && !fastest->changedResult)
    keepSerial(verdict, "not-faster",
               fmt::format("it is proved, but training gained nothing measurable (the loop itself "
                           "{:.2f}x, with {})",
                           fastest->speedup, fastest->backend),
               "if other work ran meanwhile, build again on an idle machine");
  else if (!findings.settings.backends.forLoops.contains(Backend::Threads))
    keepSerial(verdict, "not-allowed", "parloom.toml allows no back end that suits it");
  else if (verdict.reasonId != "unsupported" && verdict.reasonId != "no-helpers")
    keepSerial(verdict, "little-work", "it is proved, but has too little work for threads",
               "give each entry more work, or train on a larger input");
}

} // namespace

void addLoopVerdicts(Report &report, const LoopFindings &findings) {
  for (RegionReport &region : report.regions) {
    const std::string &name = region.verdict.region;
    if (const auto proof = findings.proofs.find(name); proof != findings.proofs.end())
      region.proof = describe(proof->second, findings.results);
    if (const auto chosen = findings.choice.find(name); chosen != findings.choice.end())
      planLoop(region, chosen->second, findings);
  }
  for (RegionReport &region : report.regions) {
    Verdict &verdict = region.verdict;
    if (verdict.parallel)
      continue;
    if (const Verdict *outer = plannedAround(verdict, report, findings))
      keepNested(verdict, *outer);
    else if (region.proof && !isTelling(verdict))
      explainSerialLoop(verdict, *region.proof, findings);
    else if (verdict.reasonId == "not-traced" && !findings.settings.backends.speculation)
      keepSerial(verdict, "not-allowed", "parloom.toml allows no back end that suits it");
  }
}

} // namespace parloom
