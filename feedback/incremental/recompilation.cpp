#include "feedback/incremental/recompilation.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {
namespace {

using Reason = RecompilationTest::Reason;

std::string describe(const std::string &location) {
  if (location.starts_with('%'))
    return fmt::format("parameter {}", std::stoul(location.substr(1)) + 1);
  if (location.starts_with('@'))
    return nameInSource(
        location.substr(1, location.find_first_of("+*(", location.rfind(':') + 1) - 1));
  return location == libraryState ? "a library's state" : "more memory";
}

template <typename Set> const typename Set::value_type *firstNew(const Set &old, const Set &now) {
  const auto found = std::ranges::find_if(now, [&](const auto &one) { return !old.contains(one); });
  return found == now.end() ? nullptr : &*found;
}

} // namespace

std::map<std::string, std::string> RecompilationTest::named() const {
  std::map<std::string, std::string> names;
  for (const auto &[key, procedure] : after.procedures) {
    if (key == anyPointerTarget)
      continue;
    Reason reason = before.procedures.contains(key) ? change(key) : nameInSource(key) + " is new";
    if (!reason)
      reason = grownAliases(key);
    if (!reason)
      reason = grownEffects(before.procedures.at(key).calls, procedure.calls);
    if (!reason)
      reason = lostConstant(key);
    if (reason)
      names[key] = *reason;
  }
  return names;
}

Reason RecompilationTest::change(const std::string &key) const {
  const CodeSummary &code = after.procedures.at(key).code;
  if (code.fingerprint != before.procedures.at(key).code.fingerprint)
    return nameInSource(key) + " changed";
  return changedInitializer(code);
}

Reason RecompilationTest::changedInitializer(const CodeSummary &code) const {
  for (const std::string &global : code.globals)
    if (before.initializers.contains(global) && after.initializers.contains(global) &&
        before.initializers.at(global) != after.initializers.at(global))
      return fmt::format("the initial value of {} changed", nameInSource(global));
  return std::nullopt;
}

Reason RecompilationTest::grownAliases(const std::string &key) const {
  if (const Alias *alias = firstNew(old.entryOf(key).aliases, now.entryOf(key).aliases))
    return fmt::format("{} of {} may now alias {}", describe(alias->first), nameInSource(key),
                       describe(alias->second));
  return std::nullopt;
}

Reason RecompilationTest::lostConstant(const std::string &key) const {
  const auto &constants = now.entryOf(key).constants;
  for (const auto &[index, value] : old.entryOf(key).constants)
    if (!constants.contains(index) || constants.at(index) != value)
      return fmt::format("parameter {} of {} is no longer always {}", index + 1, nameInSource(key),
                         value.starts_with('&') ? nameInSource(value.substr(1)) : value);
  return std::nullopt;
}

/// A short cut, as binding the effects of every call takes long.
bool RecompilationTest::isAsBefore(const CallSummary &earlier, const CallSummary &later) const {
  const std::vector<std::string> &targets = after.targets.at(later.region);
  return !targets.empty() && targets == before.targets.at(earlier.region) &&
         earlier.arguments == later.arguments &&
         std::ranges::all_of(targets, [this](const std::string &target) {
           return old.effectsOf(target) == now.effectsOf(target);
         });
}

Reason RecompilationTest::grownEffects(const std::vector<CallSummary> &earlier,
                                       const std::vector<CallSummary> &later) const {
  for (std::size_t at = 0; at < std::min(earlier.size(), later.size()); ++at) {
    if (isAsBefore(earlier[at], later[at]))
      continue;
    const Effects was = old.effectsOf(earlier[at]);
    const Effects is = now.effectsOf(later[at]);
    const std::string *written = firstNew(was.mod, is.mod);
    const std::string *location = written != nullptr ? written : firstNew(was.use, is.use);
    if (location == nullptr)
      continue;
    const RegionFacts &call = after.facts.regions.at(later[at].region);
    return fmt::format(
        "the call {} in {} may now {} {}",
        call.callees.empty() ? "through a pointer" : "of " + nameInSource(*call.callees.begin()),
        nameInSource(call.function), written != nullptr ? "write" : "read", describe(*location));
  }
  return std::nullopt;
}

} // namespace parloom
