// What the user's answers mean for the plan. They choose what is tried, never what is correct.
#pragma once

#include "feedback/planning/judgement.h"
#include "feedback/planning/loop_candidates.h"
#include "feedback/planning/loop_choice.h"

namespace parloom {

/// Short enough to type.
std::string idOf(const QuestionKey &key);

/// The ids of the answers to questions that no proof has.
std::vector<std::string> staleAnswers(const Answers &answers, const LoopProofs &proofs);

/// Whether one of the loop's conditions, or its independence, got a "no".
bool isRuledOut(const LoopProof &proof, const Answers &answers);

/// Whether the loop gets threads without a measured gain: every condition that failed in training
/// got a "yes". `threads` is null if the loop was not tried.
bool isVouchedForThreads(const LoopProof &proof, const Variant *threads, const Answers &answers);

/// Whether helpers would gain on this serial loop if its iterations were independent.
bool helpersCouldRun(const Verdict &verdict);

/// Applies the answers about loops that no guard covers, and adds those that were not traced.
void steerSpeculation(std::vector<Judgement> &judgements, const Judge &judge,
                      const TimeProfile &profile, const LoopProofs &proofs, const Answers &answers);

} // namespace parloom
