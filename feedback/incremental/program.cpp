#include "feedback/incremental/program.h"

#include "feedback/formats/spelling.h"

#include <algorithm>

namespace parloom {
namespace {

std::uint64_t &fingerprintIn(CodeSummary &code) { return code.fingerprint; }
std::uint64_t &fingerprintIn(std::uint64_t &initializer) { return initializer; }
std::uint64_t &fingerprintIn(auto &summary) { return summary.code.fingerprint; }

/// Several units may define one inline function. Any of the bodies may be the one that is linked.
template <typename Summary>
void merge(std::map<std::string, Summary> &all, std::map<std::string, Summary> &unit,
           std::uint64_t options) {
  for (auto &[key, summary] : unit)
    fingerprintIn(summary) ^= options;
  all.merge(unit);
  for (auto &[key, rival] : unit)
    if (std::uint64_t &kept = fingerprintIn(all.at(key)); kept != fingerprintIn(rival))
      kept += fingerprintIn(rival);
}

CallSummary passOnTo(const std::string &key, unsigned parameters) {
  CallSummary call;
  call.region = anyPointerTarget + key;
  call.arguments.reserve(parameters);
  for (unsigned index = 0; index < parameters; ++index)
    call.arguments.push_back({"", {"%" + std::to_string(index)}});
  return call;
}

class Linker {
public:
  explicit Linker(const ProgramFacts &facts) : facts(facts) {
    for (const auto &[key, function] : facts.functions)
      if (!function.local)
        exported.emplace(function.symbol, key);
  }

  [[nodiscard]] std::vector<std::string> targetsOf(const CallSummary &call) const {
    const RegionFacts &region = facts.regions.at(call.region);
    const std::string &unit = facts.functions.at(region.function).unit;
    std::vector<std::string> keys;
    for (const std::string &symbol : region.callees)
      addDefinitions(keys, symbol, unit);
    const auto isFunction = [this](const ArgumentSummary &argument) {
      return argument.value.starts_with('&') &&
             (exported.contains(argument.value.substr(1)) ||
              facts.functions.contains(argument.value.substr(1)));
    };
    if (region.callsIndirectly || (keys.empty() && std::ranges::any_of(call.arguments, isFunction)))
      keys.push_back(anyPointerTarget);
    return keys;
  }

private:
  void addDefinitions(std::vector<std::string> &keys, const std::string &symbol,
                      const std::string &unit) const {
    if (std::string own = unit + ':' += symbol; facts.functions.contains(own))
      keys.push_back(std::move(own));
    else
      for (auto [entry, end] = exported.equal_range(symbol); entry != end; ++entry)
        keys.push_back(entry->second);
  }

  const ProgramFacts &facts;
  std::multimap<std::string, std::string> exported;
};

} // namespace

void Program::add(UnitSummary unit, std::uint64_t options) {
  merge(sources, unit.sources, 0);
  merge(procedures, unit.procedures, options);
  merge(regions, unit.regions, options);
  merge(initializers, unit.initializers, 0);
  numbers.merge(unit.numbers);
}

void Program::link() {
  const Linker linker(facts);
  for (const auto &[key, procedure] : procedures)
    for (const CallSummary &call : procedure.calls)
      targets[call.region] = linker.targetsOf(call);
  std::vector<CallSummary> &calls = procedures[anyPointerTarget].calls;
  for (const auto &[key, function] : facts.functions)
    if (function.addressTaken)
      targets[calls.emplace_back(passOnTo(key, procedures.at(key).parameters)).region] = {key};
}

std::set<std::string> Program::reachedFrom(std::vector<std::string> keys) const {
  std::set<std::string> reached;
  while (!keys.empty()) {
    const auto [key, isNew] = reached.insert(std::move(keys.back()));
    keys.pop_back();
    if (isNew)
      for (const CallSummary &call : procedures.at(*key).calls)
        std::ranges::copy(targets.at(call.region), std::back_inserter(keys));
  }
  return reached;
}

std::string nameInSource(const std::string &key) {
  return "'" + readableName(key.substr(key.rfind(':') + 1)) + "'";
}

} // namespace parloom
