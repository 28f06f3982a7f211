// The recompilation test names procedures, but profiles belong to regions, and after inlining one
// `main` may hold both the hot loop and the code that prints the usage. So a hot region is judged
// by itself: by its own instructions, the effects of its own calls, the aliases and constants at
// its procedure's entry, and the procedures that it ran. Outside the hot regions an edit matters
// only if it may move the time: by another loop or bound, or by a call that brings or takes away
// work.
#include "feedback/incremental/impact.h"

#include "feedback/incremental/recompilation.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

using Reason = RecompilationTest::Reason;

/// The calls in and between the members, and a fingerprint of all that they cover.
struct Cover {
  std::vector<CallSummary> calls;
  std::vector<std::uint64_t> fingerprints;
  CodeSummary code;
};

Cover coverOf(const Members &members, const Program &program) {
  const RegionFacts &first = program.facts.regions.at(members.front());
  const RegionFacts &last = program.facts.regions.at(members.back());
  const auto isBetween = [&](const RegionFacts &region) {
    return region.function == first.function && region.order >= first.order &&
           region.order <= last.order;
  };
  Cover cover;
  std::map<unsigned, std::string> ordered;
  for (const auto &[name, region] : program.facts.regions)
    if (isBetween(region))
      ordered[region.order] = name;
  for (const auto &[order, name] : ordered) {
    const RegionSummary &region = program.regions.at(name);
    cover.fingerprints.push_back(region.code.fingerprint);
    cover.fingerprints.push_back(order == first.order ? 0 : region.approach);
    cover.code.globals.insert(region.code.globals.begin(), region.code.globals.end());
  }
  for (const CallSummary &call : program.procedures.at(first.function).calls) {
    const RegionFacts *region = &program.facts.regions.at(call.region);
    while (!isBetween(*region) && !region->parentLoop.empty())
      region = &program.facts.regions.at(region->parentLoop);
    if (isBetween(*region))
      cover.calls.push_back(call);
  }
  return cover;
}

std::multiset<std::string> calleesOf(const std::vector<CallSummary> &calls,
                                     const Program &program) {
  std::multiset<std::string> keys;
  for (const CallSummary &call : calls)
    keys.insert(program.targets.at(call.region).begin(), program.targets.at(call.region).end());
  return keys;
}

std::vector<std::string> surplusOf(const std::multiset<std::string> &one,
                                   const std::multiset<std::string> &other) {
  std::vector<std::string> surplus;
  std::ranges::set_difference(one, other, std::back_inserter(surplus));
  return surplus;
}

/// A cold loop stays cold at twice its bound.
bool loopsGrew(const std::multiset<std::uint64_t> &was, const std::multiset<std::uint64_t> &is) {
  return is.size() > was.size() ||
         !std::equal(is.rbegin(), is.rend(), was.rbegin(),
                     [](std::uint64_t now, std::uint64_t old) { return now / 2 <= old; });
}

class Assessor {
public:
  Assessor(const Program &before, const Program &after, const Findings &findings)
      : before(before), after(after), findings(findings), heat(findings.heat), test(before, after) {
  }

  Impact assess() && {
    for (const auto &[key, code] : after.sources)
      if (!before.sources.contains(key) || before.sources.at(key).fingerprint != code.fingerprint)
        impact.edited.push_back(nameInSource(key));
    // Each file has its own copy of a header's static function.
    std::ranges::sort(impact.edited);
    impact.edited.erase(std::ranges::unique(impact.edited).begin(), impact.edited.end());
    impact.named = test.named();
    for (const auto &[key, procedure] : after.procedures)
      if (heat.ran.contains(key) && before.procedures.contains(key))
        if (const Reason reason = shiftIn(key); reason && impact.shift.empty())
          impact.shift = *reason;
    for (const auto &[key, function] : after.facts.functions)
      if (function.symbol == "main" && !before.procedures.contains(key))
        impact.shift = "there is a new program in " + function.unit;
    for (const auto &[name, members] : findings.hotRegions)
      if (const Reason reason = whyOutdated(members))
        impact.outdated[name] = *reason;
    return std::move(impact);
  }

private:
  Reason whyOutdated(const Members &members) const {
    for (const std::string &member : members)
      if (!before.regions.contains(member) || !after.regions.contains(member))
        return "it is gone, or has another name";
    const Cover was = coverOf(members, before);
    const Cover is = coverOf(members, after);
    if (was.fingerprints != is.fingerprints)
      return "its code changed";
    const std::string &host = after.facts.regions.at(members.front()).function;
    for (const Reason &reason :
         {test.changedInitializer(is.code), test.grownEffects(was.calls, is.calls),
          test.grownAliases(host), test.lostConstant(host)})
      if (reason)
        return reason;
    const std::multiset<std::string> callees = calleesOf(is.calls, after);
    if (callees != calleesOf(was.calls, before))
      return "it calls other functions";
    for (const std::string &key : after.reachedFrom({callees.begin(), callees.end()}))
      if (const Reason reason = changeInside(key))
        return reason;
    return std::nullopt;
  }

  /// For a procedure that a hot region may call. Its effects have not grown.
  Reason changeInside(const std::string &key) const {
    if (key == anyPointerTarget || !before.procedures.contains(key))
      return std::nullopt;
    const FunctionFacts &was = before.facts.functions.at(key);
    const FunctionFacts &is = after.facts.functions.at(key);
    if ((was.suitsThreads || is.suitsThreads) && was.effects != is.effects)
      return fmt::format("{} has other effects", nameInSource(key));
    const bool matters = heat.heavy.contains(key) || findings.sliced.contains(key) ||
                         (heat.ran.contains(key) && isMentioned(before.procedures.at(key).code));
    return matters ? test.change(key) : std::nullopt;
  }

  bool isMentioned(const CodeSummary &code) const {
    return std::ranges::any_of(findings.mentioned, [&](const SourceLine &place) {
      const auto lines = code.lines.find(place.file);
      return lines != code.lines.end() && std::ranges::count(lines->second, place.line) > 0;
    });
  }

  /// For a procedure that ran.
  Reason shiftIn(const std::string &key) {
    const ProcedureSummary &was = before.procedures.at(key);
    const ProcedureSummary &is = after.procedures.at(key);
    const std::multiset<std::string> oldCallees = calleesOf(was.calls, before);
    const std::multiset<std::string> callees = calleesOf(is.calls, after);
    const std::set<std::string> gained = after.reachedFrom(surplusOf(callees, oldCallees));
    impact.mayNowRun.insert(gained.begin(), gained.end());
    if (key == anyPointerTarget)
      return std::nullopt;
    impact.touchesTraining |= test.change(key).has_value();

    const std::string name = nameInSource(key);
    if (loopsGrew(was.loopBounds, is.loopBounds))
      return name + " has a new loop, or a higher bound for one";
    for (const std::string &callee : gained)
      if (mayTakeLong(callee))
        return fmt::format("{} has a new call, which may take long", name);
    for (const std::string &callee : surplusOf(oldCallees, callees))
      if (heat.heavy.contains(callee))
        return fmt::format("{} has lost a call that took long", name);
    CodeSummary sizes;
    std::ranges::set_intersection(is.code.globals, after.numbers,
                                  std::inserter(sizes.globals, sizes.globals.end()));
    if (const Reason reason = test.changedInitializer(sizes))
      return reason;
    const bool hasWork = heat.heavy.contains(key) || !is.loopBounds.empty();
    return hasWork ? test.lostConstant(key) : std::nullopt;
  }

  bool mayTakeLong(const std::string &key) const {
    const ProcedureSummary &procedure = after.procedures.at(key);
    if (heat.heavy.contains(key) || !procedure.loopBounds.empty())
      return true;
    const std::multiset<std::string> callees = calleesOf(procedure.calls, after);
    return after.reachedFrom({callees.begin(), callees.end()}).contains(key);
  }

  const Program &before;
  const Program &after;
  const Findings &findings;
  const Heat &heat;
  const RecompilationTest test;
  Impact impact;
};

} // namespace

Impact assessImpact(const Program &before, const Program &after, const Findings &findings) {
  return Assessor(before, after, findings).assess();
}

} // namespace parloom
