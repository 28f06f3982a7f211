#include "feedback/formats/loop_proof.h"

#include "feedback/formats/stored.h"

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProofCondition, statement, question)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoopProof, region, safety, conditions, treatments, reasonId,
                                   reason, question, suitsPolly, suitsParallelPolly)

void writeLoopProof(const LoopProof &proof, const fs::path &folder) {
  addFile(folder, ".proof", jsonOf(proof));
}

std::map<std::string, LoopProof> readLoopProofs(const fs::path &folder) {
  std::map<std::string, LoopProof> proofs;
  for (const fs::path &file : filesIn(folder, ".proof")) {
    const auto proof = readJson<LoopProof>(file);
    LoopProof &kept = proofs.try_emplace(proof.region, proof).first->second;
    if (proof.safety > kept.safety)
      kept = proof;
  }
  return proofs;
}

} // namespace parloom
