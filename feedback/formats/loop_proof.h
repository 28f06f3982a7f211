// What static analysis says about one candidate loop. The plugin writes it, the planner reads it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace parloom {

enum class Safety : std::uint8_t { Safe, Conditional, Unsafe };

/// One run-time test, in the source's names. Several tests may read alike.
struct ProofCondition {
  /// Such as "stride >= width", or "'in[]' and 'out[]' do not overlap".
  std::string statement;
  /// Such as "is stride >= width?". Empty where users cannot know, as for what the linker chose.
  std::string question;
};

struct LoopProof {
  std::string region;
  Safety safety = Safety::Unsafe;
  /// Numbered as in the runtime's statistics.
  std::vector<ProofCondition> conditions;
  /// Such as "'sum' is a reduction" and "'row[]' is private".
  std::vector<std::string> treatments;

  /// For an unsafe loop: a stable id, and a sentence that names the variable and the lines.
  std::string reasonId;
  std::string reason;
  /// Set if it is unsafe only because no guard could be built: the independence in doubt.
  std::string question;

  /// Whether Polly can compile the nest, and whether it then runs a loop of it in parallel.
  bool suitsPolly = false;
  bool suitsParallelPolly = false;
};

void writeLoopProof(const LoopProof &proof, const std::filesystem::path &folder);
/// By region. Of several compilations' proofs of one loop, the least safe counts.
std::map<std::string, LoopProof> readLoopProofs(const std::filesystem::path &folder);

} // namespace parloom
