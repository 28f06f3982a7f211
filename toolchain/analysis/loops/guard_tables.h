// The run-time conditions of one loop, as the tables of abi::Loop.
#pragma once

#include "feedback/formats/loop_proof.h"
#include "toolchain/analysis/loops/terms.h"

#include <set>

namespace parloom {

/// An address and a size, as terms.
using TermRange = std::pair<TermId, TermId>;

/// Takes terms of a larger table, and keeps only those that some condition needs.
class GuardTables {
public:
  std::uint64_t addAccess(const Terms &from, TermRange range);
  void add(abi::Condition condition, ProofCondition words);
  void requireTrue(llvm::Value *premise, std::string statement);

  Terms terms;
  std::vector<abi::LoopAccess> accesses;
  std::vector<abi::Condition> conditions;
  /// One for each condition.
  std::vector<ProofCondition> descriptions;
  std::vector<std::uint64_t> privates;

private:
  std::map<TermId, TermId> copies;
  std::map<TermRange, std::uint64_t> accessNumbers;
  std::set<std::array<std::uint64_t, 3>> known;
};

} // namespace parloom
