#include "toolchain/analysis/loops/guard_tables.h"

#include "toolchain/analysis/loops/wording.h"

#include <llvm/IR/Constants.h>

using namespace llvm;

namespace parloom {
namespace {

constexpr std::size_t mostConditions = 1500;

} // namespace

std::uint64_t GuardTables::addAccess(const Terms &from, TermRange range) {
  const auto [entry, isNew] = accessNumbers.try_emplace(range, accesses.size());
  if (isNew)
    accesses.push_back({static_cast<std::uint64_t>(terms.import(from, range.first, copies)),
                        static_cast<std::uint64_t>(terms.import(from, range.second, copies))});
  return entry->second;
}

void GuardTables::add(abi::Condition condition, ProofCondition words) {
  if (!known.insert({condition.kind, condition.first, condition.second}).second)
    return;
  if (conditions.size() == mostConditions)
    throw Unsafe{"too-complex",
                 "its guard would need more than " + std::to_string(mostConditions) + " tests"};
  conditions.push_back(condition);
  descriptions.push_back(std::move(words));
}

void GuardTables::requireTrue(Value *premise, std::string statement) {
  if (const auto *constant = dyn_cast<ConstantInt>(premise);
      constant != nullptr && !constant->isZero())
    return;
  terms.parameters.push_back(premise);
  add({abi::Condition::Holds, terms.parameters.size() - 1, 0}, {std::move(statement), ""});
}

} // namespace parloom
