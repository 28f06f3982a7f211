#include "feedback/formats/loop_proof.h"

#include "feedback/formats/files.h"
#include "feedback/formats/plan.h"

#include <nlohmann/json.hpp>

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProofCondition, statement, question)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoopProof, region, safety, conditions, treatments, reasonId,
                                   reason, question, suitsPolly, suitsParallelPolly)

void writeLoopProof(const LoopProof &proof, const fs::path &folder) {
  const std::string text =
      nlohmann::json(proof).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  addFile(folder, ".proof", text);
}

std::map<std::string, LoopProof> readLoopProofs(const fs::path &folder) {
  std::map<std::string, LoopProof> proofs;
  for (const fs::path &file : filesIn(folder, ".proof")) {
    try {
      const auto proof = nlohmann::json::parse(readFile(file)).get<LoopProof>();
      LoopProof &kept = proofs.try_emplace(proof.region, proof).first->second;
      if (proof.safety > kept.safety)
        kept = proof;
    } catch (const nlohmann::json::exception &error) {
      throw FormatError(file.string() + ": " + error.what());
    }
  }
  return proofs;
}

} // namespace parloom
