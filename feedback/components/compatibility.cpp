#include "feedback/components/compatibility.h"

#include <fmt/format.h>

namespace parloom::components {
namespace {

using Role = Parameter::Role;

bool isInput(const Parameter *parameter) {
  return parameter != nullptr &&
         (parameter->role == Role::Mandatory || parameter->role == Role::Ignorable);
}

/// What is known may come from either level, and must give both levels of what is wanted.
std::optional<std::string> unmet(const Constraints &known, const Constraints &wanted,
                                 const Task &task) {
  for (const auto &[level, constraint] :
       {std::pair("algorithm", &wanted.algorithm), {"implementation", &wanted.implementation}})
    if (!known.whole.implies(*constraint, task.atoms))
      return fmt::format("'{}' does not imply the {}'s '{}'", known.whole.text(), level,
                         constraint->text());
  return std::nullopt;
}

std::optional<std::string> findInParameters(const Component &original,
                                            const Component &replacement) {
  for (const Parameter &own : replacement.parameters) {
    const Parameter *given = original.find(own.name);
    if (own.role == Role::Tunable)
      continue;
    if (isInput(&own) ? !isInput(given) : given == nullptr || given->role != own.role)
      return fmt::format("it has the {} '{}', which {} lacks", isInput(&own) ? "input" : "output",
                         own.name, original.name);
    if (given->type != own.type)
      return fmt::format("its '{}' is {}, not {}", own.name, own.type, given->type);
    if (const auto failed = isInput(&own)
                                ? unmet(given->constraints, own.constraints, *original.task)
                                : unmet(own.constraints, given->constraints, *original.task))
      return fmt::format("for the {} '{}', {}", isInput(&own) ? "input" : "output", own.name,
                         *failed);
  }
  for (const Parameter &given : original.parameters)
    if (const Parameter *own = replacement.find(given.name);
        given.role != Role::Tunable && given.role != Role::Ignorable &&
        (own == nullptr || own->role == Role::Tunable))
      return fmt::format("it lacks the {} '{}'", isInput(&given) ? "input" : "output", given.name);
  return std::nullopt;
}

} // namespace

std::optional<std::string> findIncompatibility(const Component &original,
                                               const Component &replacement,
                                               const Platform &platform) {
  if (original.task != replacement.task)
    return "its task is " + replacement.task->name;
  if (replacement.source.empty())
    return "it only stands for a call in a program";
  if (const auto failed = unmet(replacement.attributes, original.attributes, *original.task))
    return "for the attributes, " + *failed;
  if (auto failed = findInParameters(original, replacement))
    return failed;
  return platform.lacks(replacement);
}

std::vector<const Component *> replacementsOf(const Component &original, const Catalogue &catalogue,
                                              const Platform &platform) {
  std::vector<const Component *> found;
  for (const auto &[name, component] : catalogue.components)
    if (!findIncompatibility(original, component, platform))
      found.push_back(&component);
  return found;
}

} // namespace parloom::components
