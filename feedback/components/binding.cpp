#include "feedback/components/binding.h"

#include "feedback/components/compatibility.h"
#include "feedback/components/compiling.h"
#include "feedback/system/error.h"
#include "feedback/system/progress.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom::components {
namespace {

using Role = Parameter::Role;

Binding bind(const Component &original, const Component &replacement,
             const ComponentChoice &choice) {
  const auto positionOf = [&](const std::string &name) {
    const Parameter *parameter = original.find(name);
    return parameter == nullptr ? -1 : parameter - original.parameters.data();
  };
  Binding binding{replacement.function(),
                  {},
                  0,
                  static_cast<int>(positionOf(original.task->size)),
                  choice.atLeast};
  binding.originalArguments = std::ranges::count_if(
      original.parameters, [](const Parameter &each) { return each.role != Role::Result; });
  for (const Parameter &parameter : replacement.parameters) {
    const auto chosen = choice.tunables.find(parameter.name);
    if (parameter.role == Role::Tunable && chosen != choice.tunables.end() &&
        std::ranges::count(parameter.values, chosen->second) == 0)
      throw Error(fmt::format("{} is no candidate for '{}'", chosen->second, parameter.name));
    if (parameter.role == Role::Tunable)
      binding.arguments.push_back(
          {true, chosen != choice.tunables.end() ? chosen->second : parameter.values.front()});
    else if (parameter.role != Role::Result)
      binding.arguments.push_back({false, positionOf(parameter.name)});
  }
  return binding;
}

} // namespace

std::vector<std::string> sitesWithOtherBytes(const Tuning &tuning, const Catalogue &catalogue) {
  std::vector<std::string> sites;
  for (const auto &[site, choice] : tuning.components)
    if (const auto found = catalogue.components.find(choice.component);
        found != catalogue.components.end() && !found->second.task->hasOneResult)
      sites.push_back(site);
  return sites;
}

Tuning comparablePartOf(Tuning tuning, const std::filesystem::path &root) {
  if (tuning.components.empty())
    return tuning;
  for (const std::string &site : sitesWithOtherBytes(tuning, Catalogue(librariesFor(root)))) {
    say("checking without the component for " + site + ", which may give other bytes");
    tuning.components.erase(site);
  }
  return tuning;
}

std::string resolveBindings(const std::filesystem::path &plan, const std::filesystem::path &root) {
  std::optional<Catalogue> catalogue;
  try {
    catalogue.emplace(librariesFor(root));
  } catch (const std::runtime_error &error) {
    say(fmt::format("warning: no component is bound: {}", error.what()));
    return formatBindings({});
  }
  const Platform platform = platformFor(root);
  Bindings bindings;
  for (const auto &[site, choice] : readPlan(plan).tuning.components) {
    try {
      const Component &original = catalogue->component(componentCalledAt(site));
      const Component &replacement = catalogue->component(choice.component);
      if (const auto reason = findIncompatibility(original, replacement, platform))
        throw Error(*reason);
      const Binding binding = bind(original, replacement, choice);
      bindings.libraries.push_back(linkInputOf(replacement));
      bindings.sites[site] = binding;
    } catch (const std::runtime_error &error) {
      say(fmt::format("warning: {} is not bound to {}: {}", site, choice.component, error.what()));
    }
  }
  return formatBindings(bindings);
}

} // namespace parloom::components
