#include "feedback/planning/clone_list.h"

#include <dlfcn.h>

#include <algorithm>
#include <utility>

namespace parloom {
namespace {

bool callsBack(const std::string &symbol) {
  return symbol == "qsort" || symbol == "qsort_r" || symbol == "bsearch" || symbol == "__cxa_throw";
}

bool isInSystemLibrary(const std::string &symbol) {
  // A search from here covers libc and libm too.
  static void *const libraries = dlopen("libstdc++.so.6", RTLD_LAZY);
  return dlsym(libraries, symbol.c_str()) != nullptr;
}

class Closure {
public:
  Closure(const ProgramFacts &facts, const TimeProfile &profile) : facts(facts), profile(profile) {
    for (const auto &[key, function] : facts.functions)
      bySymbol.emplace(function.symbol, key);
  }

  /// `code` is the facts of a region or a function in `caller`.
  template <typename Facts> void addCallsOf(const Facts &code, const std::string &caller) {
    const std::string &unit = facts.functions.at(caller).unit;
    for (const std::string &symbol : code.callees)
      for (const std::string &key : definitionsOf(symbol, unit))
        // A function with no file in its key may come from any file that defines it.
        reach(key, facts.functions.at(key).unit != unit || key == symbol || isShared(caller, key));
    const bool usesPointers = code.callsIndirectly ||
                              std::ranges::any_of(code.callees, [this](const std::string &symbol) {
                                return callsBack(symbol) || mayBeForeign(symbol);
                              });
    if (usesPointers && !std::exchange(hasPointerTargets, true))
      for (const auto &[key, function] : facts.functions)
        if (function.addressTaken && profile.executed.contains(key))
          reach(key, true);
  }

  void complete() {
    while (!pending.empty()) {
      const std::string key = std::move(pending.back());
      pending.pop_back();
      addCallsOf(facts.functions.at(key), key);
    }
  }

  std::set<std::string> reached;
  std::set<std::string> listed;

private:
  /// A library built without Parloom may call any function whose address it was given.
  [[nodiscard]] bool mayBeForeign(const std::string &symbol) const {
    return !bySymbol.contains(symbol) && !symbol.starts_with("llvm.") && !isInSystemLibrary(symbol);
  }

  /// The copy of such a caller that the linker keeps may be in another file than its callee.
  [[nodiscard]] bool isShared(const std::string &caller, const std::string &callee) const {
    return facts.functions.at(caller).symbol == caller && !facts.functions.at(callee).local;
  }

  /// Several programs of one build may each define the symbol. Then those that ran are meant.
  [[nodiscard]] std::vector<std::string> definitionsOf(const std::string &symbol,
                                                       const std::string &unit) const {
    std::vector<std::string> all;
    std::vector<std::string> executed;
    for (auto [entry, end] = bySymbol.equal_range(symbol); entry != end; ++entry) {
      const FunctionFacts &function = facts.functions.at(entry->second);
      if (function.local && function.unit == unit)
        return {entry->second};
      if (!function.local)
        (profile.executed.contains(entry->second) ? executed : all).push_back(entry->second);
    }
    return executed.empty() ? all : executed;
  }

  void reach(const std::string &key, bool mustList) {
    if (mustList)
      listed.insert(key);
    if (reached.insert(key).second)
      pending.push_back(key);
  }

  const ProgramFacts &facts;
  const TimeProfile &profile;
  std::multimap<std::string, std::string> bySymbol;
  std::vector<std::string> pending;
  bool hasPointerTargets = false;
};

/// The regions whose code a planned one covers: its members, and the calls and loops between them.
std::vector<const RegionFacts *> coveredBy(const std::string &name, const PlannedRegion &planned,
                                           const ProgramFacts &facts) {
  const RegionFacts &first = facts.regions.at(firstMemberOf(name));
  if (planned.siblings.empty())
    return {&first};
  std::vector<const RegionFacts *> covered;
  const unsigned last = facts.regions.at(planned.siblings.back()).order;
  for (const auto &[other, region] : facts.regions)
    if (region.function == first.function && region.order >= first.order && region.order <= last)
      covered.push_back(&region);
  return covered;
}

} // namespace

void listClones(Plan &plan, const ProgramFacts &facts, const TimeProfile &profile) {
  Closure closure(facts, profile);
  for (const auto &[name, planned] : plan.regions)
    for (const RegionFacts *region : coveredBy(name, planned, facts))
      closure.addCallsOf(*region, region->function);
  closure.complete();
  plan.clones = std::move(closure.listed);
  for (auto *functions : {&plan.predictors, &plan.tails})
    std::erase_if(*functions,
                  [&](const auto &entry) { return !closure.reached.contains(entry.first); });
}

void listSummaries(Plan &plan, const ProgramFacts &facts, const TimeProfile &profile) {
  Closure closure(facts, profile);
  for (const auto &[name, loop] : plan.loops)
    if (loop.backends.contains(Backend::Threads))
      closure.addCallsOf(facts.regions.at(name), facts.regions.at(name).function);
  closure.complete();
  plan.summaries.clear();
  for (const std::string &key : closure.reached)
    // An inline function has no effects here, but whichever copy is linked needs its fingerprint.
    if (const FunctionFacts &function = facts.functions.at(key);
        !function.local && (!function.effects.empty() || key == function.symbol))
      plan.summaries.emplace(key, function.effects);
}

} // namespace parloom
