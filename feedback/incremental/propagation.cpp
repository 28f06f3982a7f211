// Three fixed points over the call graph. MOD and USE rise from callees to callers: at each call,
// "%1+8" of the callee becomes field 8 of what the second argument points to. Aliases and constants
// sink from callers to callees: f(a, a) aliases two parameters, and so does f(p, q) where the
// caller's own p and q are aliases. Paths are cut short and constants only vanish, so each ends.
#include "feedback/incremental/propagation.h"

#include <algorithm>

namespace parloom {
namespace {

std::string parameter(std::size_t index) { return "%" + std::to_string(index); }

/// The caller's names for a location of the callee.
Locations bind(const std::string &location, const CallSummary &call) {
  if (!location.starts_with('%'))
    return {location};
  std::size_t digits = 0;
  const std::size_t index = std::stoul(location.substr(1), &digits);
  Locations bound;
  if (index < call.arguments.size())
    for (const std::string &object : call.arguments[index].pointsTo)
      bound.insert(extendLocation(object, location.substr(1 + digits)));
  return bound;
}

Effects ofLibraryCall(const CallSummary &call) {
  Locations touched{libraryState};
  for (const ArgumentSummary &argument : call.arguments)
    touched.insert(argument.pointsTo.begin(), argument.pointsTo.end());
  return {call.mayWrite ? touched : Locations(), call.mayRead ? touched : Locations()};
}

/// Without the field that it ends in.
std::string objectOf(const std::string &location) {
  const std::size_t step = location.find_last_of("+*");
  return step != std::string::npos && location[step] == '+' ? location.substr(0, step) : location;
}

/// The objects that each argument may lead to, under all their names.
std::vector<Locations> objectsPassed(const CallSummary &call, const std::set<Alias> &aliases) {
  std::vector<Locations> passed;
  for (const ArgumentSummary &argument : call.arguments) {
    Locations &objects = passed.emplace_back();
    for (const std::string &location : argument.pointsTo) {
      const std::string object = objectOf(location);
      objects.insert(object);
      for (auto alias = aliases.lower_bound({object, ""});
           alias != aliases.end() && alias->first == object; ++alias)
        objects.insert(alias->second);
    }
  }
  return passed;
}

bool mayMeet(const Locations &one, const Locations &other) {
  return !other.empty() && std::ranges::any_of(one, [&](const std::string &object) {
    return object == "?" || other.contains("?") || other.contains(object);
  });
}

std::set<Alias> aliasesMadeBy(const CallSummary &call, const std::set<Alias> &callers) {
  const std::vector<Locations> passed = objectsPassed(call, callers);
  std::set<Alias> aliases;
  for (std::size_t one = 0; one < passed.size(); ++one) {
    for (std::size_t other = one + 1; other < passed.size(); ++other)
      if (mayMeet(passed[one], passed[other]))
        aliases.emplace(parameter(one), parameter(other));
    for (const std::string &object : passed[one])
      if (object.starts_with('@'))
        aliases.emplace(parameter(one), object);
  }
  return aliases;
}

std::map<unsigned, std::string> constantsPassed(const CallSummary &call, const Entry &caller) {
  std::map<unsigned, std::string> constants;
  for (unsigned index = 0; index < call.arguments.size(); ++index) {
    const std::string &value = call.arguments[index].value;
    if (!value.starts_with('%')) {
      if (!value.empty())
        constants[index] = value;
    } else if (const auto own = caller.constants.find(std::stoul(value.substr(1)));
               own != caller.constants.end()) {
      constants[index] = own->second;
    }
  }
  return constants;
}

} // namespace

Propagation::Propagation(const Program &program) : program(program) {
  for (const auto &[key, procedure] : program.procedures) {
    entries[key];
    callers[key];
    Effects &own = effects[key] = {procedure.mod, procedure.use};
    for (const CallSummary &call : procedure.calls) {
      for (const std::string &target : program.targets.at(call.region))
        callers[target].emplace_back(key, &call);
      if (program.targets.at(call.region).empty()) {
        Effects library = ofLibraryCall(call);
        own.mod.merge(library.mod);
        own.use.merge(library.use);
      }
    }
    for (Locations *locations : {&own.mod, &own.use})
      std::erase_if(*locations, [](const std::string &name) { return name.starts_with('$'); });
  }
  raise(&Effects::mod);
  raise(&Effects::use);
  lowerAliases();
  lowerConstants();
}

Effects Propagation::effectsOf(const CallSummary &call) const {
  const std::vector<std::string> &targets = program.targets.at(call.region);
  Effects bound = targets.empty() ? ofLibraryCall(call) : Effects();
  for (const std::string &target : targets)
    for (const auto kind : {&Effects::mod, &Effects::use})
      for (const std::string &location : effects.at(target).*kind)
        (bound.*kind).merge(bind(location, call));
  return bound;
}

void Propagation::raise(Locations Effects::*kind) {
  // By procedure, the locations that its callers have yet to hear of.
  std::map<std::string, Locations> news;
  for (const auto &[key, own] : effects)
    news[key] = own.*kind;
  while (!news.empty()) {
    const auto next = news.extract(news.begin());
    for (const auto &[caller, call] : callers.at(next.key())) {
      Locations &known = effects.at(caller).*kind;
      for (const std::string &location : next.mapped())
        for (const std::string &bound : bind(location, *call))
          if (!bound.starts_with('$') && known.insert(bound).second)
            news[caller].insert(bound);
    }
  }
}

void Propagation::lowerAliases() {
  std::set<std::string> pending;
  for (const auto &[key, entry] : entries)
    pending.insert(key);
  while (!pending.empty()) {
    const std::string caller = std::move(pending.extract(pending.begin()).value());
    for (const CallSummary &call : program.procedures.at(caller).calls)
      for (const std::string &target : program.targets.at(call.region))
        for (const Alias &alias : aliasesMadeBy(call, entries.at(caller).aliases))
          if (entries.at(target).aliases.insert(alias).second)
            pending.insert(target);
  }
}

void Propagation::lowerConstants() {
  // Until a call is seen, every parameter may still turn out to be constant.
  std::set<std::string> called;
  for (const auto &[key, calls] : callers)
    if (calls.empty() || key == anyPointerTarget)
      called.insert(key);
  for (std::set<std::string> pending = called; !pending.empty();) {
    const std::string caller = std::move(pending.extract(pending.begin()).value());
    for (const CallSummary &call : program.procedures.at(caller).calls) {
      const auto passed = constantsPassed(call, entries.at(caller));
      const auto differs = [&](const auto &constant) {
        return !passed.contains(constant.first) || passed.at(constant.first) != constant.second;
      };
      for (const std::string &target : program.targets.at(call.region)) {
        auto &constants = entries.at(target).constants;
        const bool isFirst = called.insert(target).second;
        if (isFirst)
          constants = passed;
        if (isFirst || std::erase_if(constants, differs) > 0)
          pending.insert(target);
      }
    }
  }
}

} // namespace parloom
