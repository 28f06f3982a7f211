// Which loops get a proof, and which back ends are then worth trying on them.
#pragma once

#include "feedback/formats/loop_proof.h"
#include "feedback/planning/planner.h"

namespace parloom {

/// In seconds. Starting and joining threads takes a good part of this.
inline constexpr double shortestThreadedEntry = 5e-6;

using PlannedLoops = std::map<std::string, PlannedLoop>;
using LoopProofs = std::map<std::string, LoopProof>;

PlannedLoops chooseLoopCandidates(const ProgramFacts &facts, const TimeProfile &profile,
                                  const std::set<Backend> &allowed);

/// The candidates that some allowed back end suits, each with those that do.
PlannedLoops suitedLoops(const PlannedLoops &candidates, const LoopProofs &proofs,
                         const TimeProfile &profile, const std::set<Backend> &allowed);

/// Takes out the speculative regions that threads are sure to cover, on any input.
void leaveToThreads(Plan &candidates, const LoopProofs &proofs, const TimeProfile &profile);

/// The part of the training time that threads would save, if the loop's guard always passed.
double predictedSaving(const std::string &loop, const TimeProfile &profile, unsigned cores);

} // namespace parloom
