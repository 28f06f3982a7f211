#include "feedback/components/curation.h"

#include "feedback/components/compiling.h"
#include "feedback/components/index.h"
#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/settings_text.h"
#include "feedback/system/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace fs = std::filesystem;

namespace parloom::components {
namespace {

/// Returns what to tell the user.
std::string copyInto(const Setting &setting, const fs::path &given, const fs::path &part,
                     const std::vector<fs::path> &files) {
  const fs::path library =
      given.empty() ? stagingArea() : fs::weakly_canonical(fs::absolute(given));
  const fs::path target = library / part;
  for (const fs::path &file : files)
    if (fs::exists(target / file.filename()) && !fs::equivalent(target / file.filename(), file))
      throw Error((target / file.filename()).string() + " exists");
  fs::create_directories(target);
  if (!fs::exists(library / "library.toml"))
    replaceFile(library / "library.toml", fmt::format("version = {}\nname = {}\n", manifestVersion,
                                                      quoteForToml(library.filename())));
  for (const fs::path &file : files)
    fs::copy(file, target / file.filename(),
             fs::copy_options::skip_existing | fs::copy_options::recursive);
  const bool isInUse = std::ranges::any_of(librariesFor(setting.root), [&](const fs::path &each) {
    return fs::equivalent(each, library);
  });
  return fmt::format("Added as {}.{}\n", target.string(),
                     isInUse ? ""
                             : " List that library under `libraries` in parloom.toml to use it.");
}

bool isOwn(const Component &component) {
  return fs::equivalent(component.libraryFolder(), installation::components());
}

} // namespace

std::string defineTask(const Setting &setting, const fs::path &folder, const fs::path &library) {
  const Task task = readTask(folder);
  if (setting.catalogue.tasks.contains(task.name))
    throw Error(fmt::format("the task {} is already defined in {}; edit it there", task.name,
                            setting.catalogue.task(task.name).folder.string()));
  if (task.name == retiredFolder)
    throw Error(
        fmt::format("no task can be named {}, since a library has such a folder", task.name));
  std::vector<fs::path> files = filesIn(folder, ".h");
  files.insert(files.end(), {folder / "conformance.c", folder / "task.toml"});
  return copyInto(setting, library, task.name, files);
}

std::string addComponent(const Setting &setting, const fs::path &folder, const fs::path &library) {
  const Component component = setting.catalogue.readComponent(folder);
  const auto known = setting.catalogue.components.find(component.name);
  const bool isStaged =
      known != setting.catalogue.components.end() && !library.empty() &&
      fs::exists(stagingArea()) && fs::equivalent(known->second.libraryFolder(), stagingArea()) &&
      readFile(known->second.folder / "component.toml") == readFile(folder / "component.toml") &&
      standaloneSourceOf(known->second) == standaloneSourceOf(component);
  if (known != setting.catalogue.components.end() && !isStaged)
    throw Error(fmt::format("there is already a component {} in {}", component.name,
                            known->second.folder.string()));
  if (component.name == retiredFolder)
    throw Error(fmt::format("no component can be named {}", component.name));
  if (component.source.empty())
    throw Error((folder / "component.toml").string() + ":1: 'source' is missing");
  if (const auto reason = setting.platform.lacks(component))
    throw Error(fmt::format("{} cannot be tested here: {}", component.name, *reason));
  testConformance(component);
  // The manifest comes last, so that a copy that is cut short is no component.
  std::vector<fs::path> files = filesIn(folder, ".h");
  files.insert(files.end(), {component.source, folder / "component.toml"});
  const std::string added =
      copyInto(setting, library, fs::path(component.task->name) / component.name, files);
  if (isStaged && !fs::equivalent(library, stagingArea()))
    fs::remove_all(known->second.folder);
  return fmt::format("{} passes the conformance test of {}. {}", component.name,
                     component.task->name, added);
}

std::string test(const Setting &setting, std::vector<std::string> names) {
  if (names.empty())
    for (const auto &[name, component] : setting.catalogue.components)
      names.push_back(name);
  std::string text;
  std::string failures;
  for (const std::string &name : names) {
    const Component &component = setting.catalogue.component(name);
    const auto reason =
        component.source.empty() ? "it has no source" : setting.platform.lacks(component);
    try {
      if (!reason)
        testConformance(component);
    } catch (const Error &error) {
      failures += fmt::format("\n{}", error.what());
      text += name + ": fails\n";
      continue;
    }
    text += fmt::format("{}: {}\n", name, reason ? "left out, since " + *reason : "passes");
  }
  if (!failures.empty())
    throw Error("not all components pass:\n" + text + failures);
  return text;
}

std::string listUnused(const Setting &setting) {
  Index index;
  std::string text;
  for (const auto &[name, component] : setting.catalogue.components)
    if (!isOwn(component) && index.usesOf(name) == 0)
      text += fmt::format("{} in {}\n", name, component.library);
  return text.empty() ? "You have used every component outside Parloom's own library.\n" : text;
}

std::string retire(const Setting &setting, const std::string &name) {
  const Component &component = setting.catalogue.component(name);
  if (isOwn(component))
    throw Error(name + " is part of Parloom's own library");
  if (const std::int64_t uses = Index().usesOf(name); uses != 0)
    throw Error(fmt::format("{} is in use; its count is {}", name, uses));
  fs::path target = component.libraryFolder() / retiredFolder / name;
  for (unsigned copy = 2; fs::exists(target); ++copy)
    target.replace_extension(std::to_string(copy));
  fs::create_directories(target.parent_path());
  fs::rename(component.folder, target);
  return fmt::format("Moved to {}.\n", target.string());
}

} // namespace parloom::components
