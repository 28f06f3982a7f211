#include "feedback/components/browsing.h"

#include "feedback/components/compatibility.h"
#include "feedback/components/compiling.h"
#include "feedback/components/index.h"
#include "feedback/formats/files.h"
#include "feedback/system/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace fs = std::filesystem;

namespace parloom::components {
namespace {

std::size_t othersFor(const Component &component, const Setting &setting) {
  const auto all = replacementsOf(component, setting.catalogue, setting.platform);
  return all.size() - std::ranges::count(all, &component);
}

std::string describe(const Constraints &constraints) {
  const auto level = [](const char *name, const Constraint &constraint) {
    return constraint.isTrivial() ? "" : fmt::format("; {}: {}", name, constraint.text());
  };
  return level("algorithm", constraints.algorithm) +
         level("implementation", constraints.implementation);
}

std::string tableOf(const Setting &setting, const std::vector<std::string> &names) {
  const auto row = [](const auto &...cells) {
    return fmt::format("{:<22} {:<16} {:>10}  {}\n", cells...);
  };
  std::string text = row("Component", "Task", "Compatible", "Summary");
  for (const std::string &name : names) {
    const Component &component = setting.catalogue.component(name);
    text += row(name, component.task->name, othersFor(component, setting), component.summary);
  }
  return text;
}

std::string showTask(const Setting &setting, const Task &task) {
  std::string text = fmt::format("{}: {}\n", task.name, task.summary);
  for (const auto &[atom, weaker] : task.atoms)
    text += fmt::format("  atom {}{}{}\n", atom, weaker.empty() ? "" : " implies ",
                        fmt::join(weaker, ", "));
  std::vector<std::string> members;
  for (const auto &[name, component] : setting.catalogue.components)
    if (component.task == &task)
      members.push_back(name);
  return text + "\n" + tableOf(setting, members);
}

} // namespace

std::string search(const Setting &setting, const std::vector<std::string> &words) {
  const std::vector<std::string> names = Index().search(setting.catalogue, words);
  return names.empty() ? "No component has all these words.\n" : tableOf(setting, names);
}

std::string show(const Setting &setting, const std::string &name) {
  if (setting.catalogue.tasks.contains(name) && !setting.catalogue.components.contains(name))
    return showTask(setting, setting.catalogue.task(name));
  const Component &component = setting.catalogue.component(name);
  std::string text =
      fmt::format("{}: {}\n  task {}, library {}{}\n", name, component.summary,
                  component.task->name, component.library, describe(component.attributes));
  if (!component.source.empty())
    text += fmt::format("  {};\n", component.prototype());
  for (const Parameter &parameter : component.parameters) {
    text += fmt::format("  {}: {}{}{}{}\n", parameter.name,
                        Parameter::roleNames.at(static_cast<std::size_t>(parameter.role)),
                        parameter.values.empty() ? "" : ", from ",
                        fmt::join(parameter.values, ", "), describe(parameter.constraints));
  }
  if (const auto reason = setting.platform.lacks(component))
    text += "Left out here: " + *reason + "\n";
  return text + fmt::format("Compatible components: {}. Your uses: {}.\n",
                            othersFor(component, setting), Index().usesOf(name));
}

std::string listCompatible(const Setting &setting, const std::string &name) {
  const Component &original = setting.catalogue.component(name);
  std::string accepted;
  std::string refused;
  for (const auto &[other, component] : setting.catalogue.components) {
    if (component.task != original.task || &component == &original || component.source.empty())
      continue;
    const auto reason = findIncompatibility(original, component, setting.platform);
    (reason ? refused : accepted) +=
        fmt::format("  {}{}{}\n", other, reason ? ": " : "", reason.value_or(""));
  }
  return fmt::format("Can replace {}:\n{}{}{}", name, accepted.empty() ? "  none\n" : accepted,
                     refused.empty() ? "" : "Cannot:\n", refused);
}

std::string showPlatform(const Setting &setting) {
  std::string text = fmt::format("[platform]\ncores = {}\n", setting.platform.cores);
  for (const std::string_view feature : platformFeatures)
    text +=
        fmt::format("{} = {}\n", feature, setting.platform.features.contains(std::string(feature)));
  return text;
}

std::string use(const Setting &setting, const std::string &name) {
  const Component &component = setting.catalogue.component(name);
  if (component.source.empty())
    throw Error(name + " stands for an unmodified call, which needs no header");
  const fs::path header = component.function() + ".h";
  const fs::path source = component.function() + component.source.extension().string();
  for (const fs::path &file : {header, source})
    if (fs::exists(fs::symlink_status(file)))
      throw Error(file.string() + " exists; nothing was written");
  replaceFile(source, standaloneSourceOf(component));
  replaceFile(header, headerOf(component));
  Index().countUse(name);
  const std::vector<std::string> libraries = librariesOf(component);
  return fmt::format("Include {}, and build {} with your program{}{}\n", header.string(),
                     source.string(), libraries.empty() ? "" : ", with ",
                     fmt::join(libraries, " "));
}

} // namespace parloom::components
