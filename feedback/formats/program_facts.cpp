// Stores what each compilation holds as a JSON file, and merges those files.
#include "feedback/formats/layout.h"
#include "feedback/formats/profile.h"
#include "feedback/formats/stored.h"

namespace fs = std::filesystem;

namespace parloom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FunctionFacts, symbol, unit, local, addressTaken,
                                   callsIndirectly, callees, effects, suitsThreads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RegionFacts, isLoop, function, parentLoop, order, file, line,
                                   lastLine, callsIndirectly, callees)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProgramFacts, functions, regions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitFacts, defined, addressesTaken, aliases)

namespace {

/// Several files may define one inline function. Any of the bodies may be the one that is linked.
template <typename Facts>
Facts &mergeCalls(std::map<std::string, Facts> &all, const std::string &name, const Facts &facts) {
  Facts &merged = all.try_emplace(name, facts).first->second;
  merged.callsIndirectly |= facts.callsIndirectly;
  merged.callees.insert(facts.callees.begin(), facts.callees.end());
  return merged;
}

std::set<std::string> withoutAliases(const std::set<std::string> &symbols, const UnitFacts &all) {
  std::set<std::string> resolved;
  for (const std::string &symbol : symbols) {
    const auto alias = all.aliases.find(symbol);
    resolved.insert(alias == all.aliases.end() ? symbol : alias->second);
  }
  return resolved;
}

} // namespace

void writeUnitFacts(const UnitFacts &unit, const fs::path &folder) {
  addFile(folder, layout::unitFactsExtension, jsonOf(unit));
}

ProgramFacts readProgramFacts(const fs::path &folder) {
  return mergeUnitFacts(filesIn(folder, layout::unitFactsExtension));
}

ProgramFacts mergeUnitFacts(const std::vector<fs::path> &files) {
  UnitFacts all;
  for (const fs::path &file : files) {
    auto unit = readJson<UnitFacts>(file);
    for (const auto &[key, function] : unit.defined.functions)
      mergeCalls(all.defined.functions, key, function).addressTaken |= function.addressTaken;
    for (const auto &[name, region] : unit.defined.regions)
      mergeCalls(all.defined.regions, name, region);
    all.addressesTaken.merge(unit.addressesTaken);
    all.aliases.merge(unit.aliases);
  }

  const std::set<std::string> addressesTaken = withoutAliases(all.addressesTaken, all);
  for (auto &[key, function] : all.defined.functions) {
    function.addressTaken |= !function.local && addressesTaken.contains(function.symbol);
    function.callees = withoutAliases(function.callees, all);
  }
  for (auto &[name, region] : all.defined.regions)
    region.callees = withoutAliases(region.callees, all);
  return std::move(all.defined);
}

} // namespace parloom
