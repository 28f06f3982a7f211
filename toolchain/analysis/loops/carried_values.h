// Sorts out the registers that iterations hand on, by how pieces of the loop can be put together.
#pragma once

#include "toolchain/analysis/loops/loop_copy.h"
#include "toolchain/analysis/loops/wording.h"

namespace parloom {

/// A phi of the header and all in the loop that is computed from it, definitions first.
using Web = llvm::SetVector<llvm::Instruction *>;

struct CarriedValue {
  enum Kind : std::uint8_t {
    /// Only ever combined with other values by `operation`, in which order makes no difference.
    Reduction,
    /// Only ever replaced: the last assignment counts.
    LastAssigned,
    /// Replaced by any value that `beats` it.
    Extreme,
    /// Replaced whenever the extreme `leader` is, like its index.
    Follower,
  };

  Kind kind;
  llvm::PHINode *phi;
  Web web;
  /// One of the web's instructions.
  llvm::Instruction *operation = nullptr;
  llvm::CmpInst::Predicate beats = llvm::CmpInst::BAD_ICMP_PREDICATE;
  const llvm::PHINode *leader = nullptr;
};

struct CarriedValues {
  std::vector<llvm::PHINode *> inductions;
  std::vector<CarriedValue> merged;
  /// The webs of such as floating-point sums, which run after the pieces, in order.
  Web ordered;
  /// For LoopProof::treatments.
  std::vector<std::string> treatments;
};

/// Throws Unsafe for a value that the loop's real work needs from the iteration before.
CarriedValues classifyCarriedValues(LoopCopy &copy, const Wording &wording);

} // namespace parloom
