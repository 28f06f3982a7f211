#include "feedback/report/proof_explanation.h"

#include <fmt/format.h>

namespace parloom {
namespace {

std::string safetyOf(const ProofReport &proof, const Verdict &verdict) {
  if (proof.safety == "unsafe")
    return proof.reason == verdict.reason
               ? ""
               : fmt::format("Not proved for threads: {} [{}]\n", proof.reason, proof.reasonId);
  if (proof.conditions.empty())
    return "Proved safe for threads.\n";
  std::string text = "Proved safe for threads if these hold, which a guard tests on entry:\n";
  for (const auto &[statement, failures] : proof.conditions)
    text += "  " + statement + (failures == 0 ? "" : fmt::format(" (failed {}x)", failures)) + "\n";
  if (proof.guardPasses + proof.guardFailures != 0)
    text += fmt::format("In training the guard passed {}x and failed {}x.\n", proof.guardPasses,
                        proof.guardFailures);
  return text;
}

} // namespace

std::string explainProof(const RegionReport &region) {
  const ProofReport &proof = *region.proof;
  std::string text = safetyOf(proof, region.verdict);
  if (!proof.treatments.empty())
    text += fmt::format("Treatments:\n  {}\n", fmt::join(proof.treatments, "\n  "));
  for (const TrialReport &trial : proof.trials)
    text +=
        trial.changedResult
            ? fmt::format("With {}, the result was not the serial one.\n", trial.backend)
            : fmt::format("With {}, the loop ran {:.2f}x as fast.\n", trial.backend, trial.speedup);
  if (const auto &counts = region.statistics; counts && counts->threadedEntries != 0)
    text +=
        fmt::format("Threads ran {} of {} entries.\n", counts->threadedEntries, counts->entries);
  return text;
}

} // namespace parloom
