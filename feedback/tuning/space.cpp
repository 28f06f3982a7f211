#include "feedback/tuning/space.h"

#include "feedback/components/compatibility.h"
#include "feedback/system/progress.h"

#include <fmt/format.h>

#include <algorithm>

namespace parloom {

using components::Component;

TuningSpace::TuningSpace(const components::Setting &setting,
                         const std::map<std::string, ComponentSite> &found,
                         std::vector<std::string> options, bool mayChangeOutput, unsigned seed)
    : options(std::move(options)), random(seed) {
  for (const auto &[name, site] : found) {
    const auto original = setting.catalogue.components.find(componentCalledAt(name));
    if (original == setting.catalogue.components.end())
      continue;
    const auto leaveOut = [&](const std::string &what, const std::string &reason) {
      say(fmt::format("  {}:{}: left out {}: {}", site.file, site.line, what, reason));
    };
    if (!site.obstacle.empty() || (!original->second.task->hasOneResult && !mayChangeOutput)) {
      leaveOut(original->first, site.obstacle.empty()
                                    ? "other components give other bytes, so it needs --quality"
                                    : site.obstacle);
      continue;
    }
    Site own{name,
             components::replacementsOf(original->second, setting.catalogue, setting.platform)};
    for (const auto &[other, component] : setting.catalogue.components)
      if (const auto lack = setting.platform.lacks(component);
          lack && lack == findIncompatibility(original->second, component, setting.platform))
        leaveOut(other, *lack);
    for (const Component *replacement : own.replacements)
      if (replacement != &original->second)
        untried.emplace(untried.begin(), name, replacement->name);
    if (!own.replacements.empty())
      sites.push_back(std::move(own));
  }
}

Tuning TuningSpace::next(Tuning best) {
  if (!untried.empty()) {
    best.components[untried.back().first] = {untried.back().second};
    untried.pop_back();
    return best;
  }
  for (std::size_t changes = 1 + below(2); changes > 0 && !(sites.empty() && options.empty());
       --changes)
    change(best);
  return best;
}

void TuningSpace::change(Tuning &tuning) {
  if (sites.empty() || (!options.empty() && below(3) == 0)) {
    const std::string &option = options[below(options.size())];
    if (tuning.options.erase(option) == 0)
      tuning.options.insert(option);
    return;
  }
  const Site &site = sites[below(sites.size())];
  if (below(10) == 0) {
    tuning.components.erase(site.name);
    return;
  }
  ComponentChoice &choice = tuning.components[site.name];
  if (choice.component.empty() || below(4) == 0)
    choice = {site.replacements[below(site.replacements.size())]->name};
  const Component &component =
      **std::ranges::find(site.replacements, choice.component, &Component::name);
  for (const components::Parameter &parameter : component.parameters)
    if (!parameter.values.empty() && below(2) == 0)
      choice.tunables[parameter.name] = parameter.values[below(parameter.values.size())];
  std::erase_if(choice.tunables, [&](const auto &each) {
    return component.find(each.first)->values.front() == each.second;
  });
  constexpr std::array<std::int64_t, 3> thresholds{0, 100, 10'000};
  if (!component.task->size.empty() && below(4) == 0)
    choice.atLeast = thresholds.at(below(thresholds.size()));
}

std::string describe(const Tuning &tuning) {
  std::vector<std::string> parts;
  for (const auto &[site, choice] : tuning.components) {
    std::string &part = parts.emplace_back(fmt::format("{} for {}", choice.component, site));
    for (const auto &[name, value] : choice.tunables)
      part += fmt::format(", {} {}", name, value);
    if (choice.atLeast != 0)
      part += fmt::format(", from size {}", choice.atLeast);
  }
  if (!tuning.options.empty())
    parts.push_back(fmt::format("{}", fmt::join(tuning.options, " ")));
  return parts.empty() ? "the program as written" : fmt::format("{}", fmt::join(parts, "; "));
}

} // namespace parloom
