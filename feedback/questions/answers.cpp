#include "feedback/questions/answers.h"

#include "feedback/planning/candidates.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

std::optional<bool> answerTo(const std::string &text, const LoopProof &proof,
                             const Answers &answers) {
  const auto found = answers.find({proof.region, text});
  return text.empty() || found == answers.end() ? std::nullopt : std::optional(found->second);
}

bool hasQuestion(const LoopProof &proof, const std::string &text) {
  return !text.empty() && (proof.question == text ||
                           std::ranges::count(proof.conditions, text, &ProofCondition::question));
}

bool hasAnswer(const LoopProof &proof, const Answers &answers, bool isYes) {
  return std::ranges::any_of(answers, [&](const auto &answer) {
    return answer.second == isYes && answer.first.region == proof.region &&
           hasQuestion(proof, answer.first.text);
  });
}

} // namespace

std::string idOf(const QuestionKey &key) {
  const std::size_t hash = std::hash<std::string>{}(key.region + '\n' + key.text);
  return fmt::format("{:07x}", hash & 0xfff'ffff);
}

std::vector<std::string> staleAnswers(const Answers &answers, const LoopProofs &proofs) {
  std::vector<std::string> ids;
  for (const auto &[key, isYes] : answers)
    if (const auto proof = proofs.find(key.region);
        proof == proofs.end() || !hasQuestion(proof->second, key.text))
      ids.push_back(idOf(key));
  return ids;
}

bool isRuledOut(const LoopProof &proof, const Answers &answers) {
  return hasAnswer(proof, answers, false);
}

bool isVouchedForThreads(const LoopProof &proof, const Variant *threads, const Answers &answers) {
  if (proof.safety == Safety::Unsafe || isRuledOut(proof, answers) ||
      !hasAnswer(proof, answers, true))
    return false;
  if (threads == nullptr || !threads->statistics)
    return true;
  // Where the guard now passes, the measurement decides.
  const auto &failures = threads->statistics->guardFailures;
  return threads->statistics->failedGuards() != 0 &&
         std::ranges::all_of(failures, [&](const auto &failure) {
           return failure.second == 0 ||
                  (failure.first < proof.conditions.size() &&
                   answerTo(proof.conditions[failure.first].question, proof, answers));
         });
}

bool helpersCouldRun(const Verdict &verdict) {
  static const std::set<std::string> ids{"dependence", "small-gain",      "not-traced",
                                         "not-faster", "records-refused", "no-helper-work"};
  return ids.contains(verdict.reasonId);
}

void steerSpeculation(std::vector<Judgement> &judgements, const Judge &judge,
                      const TimeProfile &profile, const LoopProofs &proofs,
                      const Answers &answers) {
  for (const auto &[name, proof] : proofs) {
    const std::optional<bool> isYes = answerTo(proof.question, proof, answers);
    if (!isYes || !profile.regions.contains(name))
      continue;
    auto judgement =
        std::ranges::find(judgements, name, [](const auto &each) { return each.verdict.region; });
    if (judgement == judgements.end())
      judgement = judgements.insert(
          judgement, {judge.ofOther(name), {name}, paceOf(profile.regions.at(name)), {}, {}, 0});
    Verdict &verdict = judgement->verdict;
    if (*isYes && (verdict.parallel || helpersCouldRun(verdict))) {
      putInPlan(verdict, speculationName);
      judgement->isVouchedFor = true;
    } else if (verdict.parallel) {
      keepSerial(verdict, "answered-no", "you answered no to: " + proof.question,
                 "`parloom ask --withdraw " + idOf({name, proof.question}) + "` takes that back");
    }
  }
}

} // namespace parloom
