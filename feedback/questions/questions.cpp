#include "feedback/questions/questions.h"

#include "feedback/planning/candidates.h"
#include "feedback/questions/answers.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

/// Of the training time. Less is not worth a person's thought.
constexpr double leastSaving = 0.01;

/// What "yes" would bring, and the questions with what training observed of each.
struct Doubt {
  std::string_view backend;
  double saving = 0;
  std::map<std::string, std::string> observations;
};

Doubt doubtAboutGuard(const LoopProof &proof, const LoopFindings &findings) {
  const Variant *threads = findVariant(findings.results, proof.region, Backend::Threads);
  const auto chosen = findings.choice.find(proof.region);
  if (threads == nullptr || !threads->statistics ||
      (chosen != findings.choice.end() && chosen->second == Backend::Threads))
    return {};
  const RegionStatistics &counts = *threads->statistics;
  std::map<std::string, std::uint64_t> failures;
  for (const auto &[number, times] : counts.guardFailures)
    if (times != 0)
      failures[number < proof.conditions.size() ? proof.conditions[number].question : ""] += times;
  // What nobody can answer would stop the loop all the same.
  if (failures.contains(""))
    return {};
  Doubt doubt{nameOf(Backend::Threads),
              predictedSaving(proof.region, findings.profile, findings.machine.cores),
              {}};
  const std::uint64_t tested = counts.guardPasses + counts.failedGuards();
  for (const auto &[text, times] : failures)
    doubt.observations[text] = fmt::format("training saw it false in {} of {} {}", times, tested,
                                           tested == 1 ? "entry" : "entries");
  return doubt;
}

std::string observationOf(const Verdict &verdict) {
  if (verdict.reasonId == "not-traced")
    return "training did not trace this loop";
  if (verdict.reasonId == "dependence" || verdict.reasonId == "records-refused")
    return "training saw it false: " + verdict.reason;
  return "training saw nothing against it, but " + verdict.reason;
}

Doubt doubtWithoutGuard(const LoopProof &proof, const LoopFindings &findings,
                        const Report &report) {
  const auto region = std::ranges::find(report.regions, proof.region,
                                        [](const auto &each) { return each.verdict.region; });
  if (proof.question.empty() || !findings.settings.backends.speculation ||
      region == report.regions.end() || !helpersCouldRun(region->verdict))
    return {};
  const double seconds = secondsSaved(
      speculationName,
      scalingUnderHelpers({proof.region}, paceOf(findings.profile.regions.at(proof.region)),
                          Partition(), findings.profile, findings.machine),
      findings.machine.cores);
  return {speculationName,
          seconds / findings.profile.seconds,
          {{proof.question, observationOf(region->verdict)}}};
}

} // namespace

std::vector<Question> findQuestions(const LoopFindings &findings, const Report &report,
                                    const Gains &gains) {
  double timeLeft = 1;
  for (const Gain &gain : gains)
    timeLeft -= gain.saving;
  timeLeft = std::max(timeLeft, leastSaving);

  std::vector<Question> questions;
  for (const auto &[name, proof] : findings.proofs) {
    const Doubt doubt = proof.safety == Safety::Unsafe ? doubtWithoutGuard(proof, findings, report)
                                                       : doubtAboutGuard(proof, findings);
    if (doubt.observations.empty() || isRuledOut(proof, findings.settings.answers))
      continue;
    const double saving = doubt.saving - gainWithin({name}, gains, findings.profile);
    if (saving < leastSaving)
      continue;
    const double speedup =
        timeLeft / std::max(timeLeft - saving, timeLeft / findings.machine.cores);
    const RegionFacts &region = findings.facts.regions.at(name);
    for (const auto &[text, observed] : doubt.observations)
      if (!findings.settings.answers.contains({name, text}))
        questions.push_back({idOf({name, text}), name, SourceLine{region.file, region.line},
                             shareOf(name, findings.profile), text, std::string(doubt.backend),
                             speedup, observed});
  }
  std::ranges::sort(questions, {}, [](const Question &each) {
    return std::tuple(-each.share, each.region, each.text);
  });
  return questions;
}

} // namespace parloom
