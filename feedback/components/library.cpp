#include "feedback/components/library.h"

#include "feedback/components/platform.h"
#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/layout.h"
#include "feedback/formats/toml_reading.h"
#include "feedback/system/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace fs = std::filesystem;

namespace parloom::components {
namespace {

using Role = Parameter::Role;

toml::table readManifest(const fs::path &file, const std::vector<std::string_view> &keys) {
  toml::table manifest = parseToml(readUsersFile(file), file);
  const toml::node *version = manifest.get("version");
  if (version == nullptr)
    throw FormatError(
        fmt::format("{}:1: 'version = {}' is missing", file.string(), manifestVersion));
  checkVersion(*version, manifestVersion, "the manifest has");
  for (const auto &[key, node] : manifest)
    if (key != "version" && std::ranges::count(keys, key.str()) == 0)
      refuseKey(key, keys);
  return manifest;
}

std::string textIn(const toml::table &table, const char *key, const char *form = nullptr) {
  if (!table.contains(key) && form != nullptr)
    refuse(table.source(), fmt::format("'{}' is missing", key));
  std::string text =
      table.contains(key) ? expect<std::string>(table.at(key), key, "a string").get() : "";
  if (form != nullptr && (text.size() > 200 || !std::regex_match(text, std::regex(form))))
    refuse(table.at(key).source(), fmt::format("'{}' must match {}", key, form));
  return text;
}

std::vector<std::string> namesIn(const toml::table &table, const char *key) {
  return table.contains(key) ? readNames(table.at(key), key) : std::vector<std::string>();
}

constexpr const char *identifier = "[a-z][a-z0-9_]*";

Constraints readConstraints(const toml::table &table, const Task &task) {
  std::string both;
  const auto read = [&](const char *level) {
    const std::string text = textIn(table, level);
    try {
      Constraint constraint(text, task.atoms);
      if (!text.empty())
        both = both.empty() ? text : fmt::format("({}) and ({})", both, text);
      return std::pair(constraint, Constraint(both, task.atoms));
    } catch (const MalformedConstraint &error) {
      refuse(table.at(level).source(), error.what());
    }
  };
  const Constraint algorithm = read("algorithm").first;
  const auto [implementation, whole] = read("implementation");
  return {algorithm, implementation, whole};
}

Parameter readParameter(const toml::node &node, const Task &task) {
  const toml::table &table = expect<toml::table>(node, "parameters", "a list of tables");
  const std::vector<std::string_view> keys{"name",           "type",    "role",      "algorithm",
                                           "implementation", "default", "candidates"};
  for (const auto &[key, value] : table)
    if (std::ranges::count(keys, key.str()) == 0)
      refuseKey(key, keys);
  const std::vector<std::string_view> roles(Parameter::roleNames.begin(),
                                            Parameter::roleNames.end());
  const std::string role = table.contains("role") ? textIn(table, "role") : "mandatory";
  const auto known = std::ranges::find(roles, role);
  if (known == roles.end())
    refuse(table.at("role").source(), describeUnknown("role", role, roles));
  Parameter parameter{textIn(table, "name", identifier),
                      "long",
                      static_cast<Role>(known - roles.begin()),
                      readConstraints(table, task),
                      {}};
  if (parameter.role != Role::Tunable) {
    parameter.type = textIn(table, "type", R"([\w *(),]+)");
    return parameter;
  }
  if (!table.contains("default") || table.contains("type"))
    refuse(table.source(), "a tunable needs a 'default', and has no 'type', since it is a long");
  parameter.values = {expect<std::int64_t>(table.at("default"), "default", "a whole number").get()};
  if (const toml::node *candidates = table.get("candidates"))
    for (const toml::node &value :
         expect<toml::array>(*candidates, "candidates", "a list of whole numbers"))
      if (const std::int64_t number =
              expect<std::int64_t>(value, "candidates", "a list of whole numbers").get();
          number != parameter.values.front())
        parameter.values.push_back(number);
  return parameter;
}

std::vector<fs::path> foldersWith(const fs::path &parent, const char *manifest) {
  std::vector<fs::path> folders;
  for (const fs::directory_entry &entry : fs::directory_iterator(parent))
    if (entry.is_directory() && (manifest == nullptr || fs::exists(entry.path() / manifest)) &&
        !entry.path().filename().string().starts_with('.') &&
        entry.path().filename() != retiredFolder)
      folders.push_back(entry.path());
  std::ranges::sort(folders);
  return folders;
}

template <typename Entry>
const Entry &lookUp(const std::map<std::string, Entry> &entries, const char *noun,
                    const std::string &name) {
  if (const auto found = entries.find(name); found != entries.end())
    return found->second;
  std::vector<std::string_view> known;
  known.reserve(entries.size());
  for (const auto &[each, entry] : entries)
    known.emplace_back(each);
  throw Error(describeUnknown(noun, name, known));
}

template <typename Entry>
void enter(std::map<std::string, Entry> &entries, Entry entry, const char *manifest) {
  const fs::path file = entry.folder / manifest;
  if (const auto [earlier, isNew] = entries.try_emplace(entry.name, entry); !isNew)
    throw FormatError(fmt::format("{}:1: '{}' is already defined in {}", file.string(), entry.name,
                                  earlier->second.folder.string()));
}

} // namespace

const Parameter *Component::find(const std::string &parameter) const {
  const auto found = std::ranges::find(parameters, parameter, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

std::string Component::prototype() const {
  std::string result = "void";
  std::vector<std::string> declarations;
  for (const Parameter &parameter : parameters)
    if (const std::size_t mark = parameter.type.find("(*)"); parameter.role == Role::Result)
      result = parameter.type;
    else if (mark != std::string::npos)
      declarations.push_back(std::string(parameter.type).insert(mark + 2, parameter.name));
    else
      declarations.push_back(fmt::format("{}{}{}", parameter.type,
                                         parameter.type.ends_with('*') ? "" : " ", parameter.name));
  return fmt::format("{} {}({})", result, function(), fmt::join(declarations, ", "));
}

Task readTask(const fs::path &folder) {
  const toml::table manifest =
      readManifest(folder / "task.toml", {"name", "summary", "one_result", "size", "atoms"});
  Task task{textIn(manifest, "name", identifier),
            textIn(manifest, "summary", ".+"),
            {},
            true,
            textIn(manifest, "size"),
            folder};
  if (const toml::node *oneResult = manifest.get("one_result"))
    task.hasOneResult = expect<bool>(*oneResult, "one_result", "true or false").get();
  const toml::table none;
  const toml::table &atoms = manifest.contains("atoms")
                                 ? expect<toml::table>(manifest.at("atoms"), "atoms", "a table")
                                 : none;
  std::vector<std::string_view> known;
  for (const auto &[atom, weaker] : atoms) {
    if (atom.str().size() > 64 || atoms.size() > 256 || atom == "and" || atom == "or" ||
        !std::regex_match(std::string(atom), std::regex(identifier)))
      refuse(
          atom.source(),
          fmt::format(
              "a task may have 256 atoms of up to 64 letters that match {}, but for 'and' and 'or'",
              identifier));
    task.atoms[std::string(atom)] = readNames(weaker, atom);
    known.push_back(atom.str());
  }
  for (const auto &[atom, weaker] : task.atoms)
    for (const std::string &name : weaker)
      if (!task.atoms.contains(name))
        refuse(atoms.at(atom).source(), describeUnknown("atom", name, known));
  if (const std::vector<std::string> cycle = findCycle(task.atoms); !cycle.empty())
    refuse(atoms.at(cycle.front()).source(),
           fmt::format("the strength order has a cycle: {}", fmt::join(cycle, " implies ")));
  if (!fs::exists(folder / "conformance.c"))
    refuse(manifest.at("name").source(), "the task has no conformance.c beside this file");
  return task;
}

Component Catalogue::readComponent(const fs::path &folder) const {
  const toml::table manifest = readManifest(
      folder / "component.toml", {"name", "task", "summary", "source", "needs", "package", "header",
                                  "libraries", "algorithm", "implementation", "parameters"});
  Component component;
  component.name = textIn(manifest, "name", identifier);
  component.summary = textIn(manifest, "summary", ".+");
  try {
    component.task = &task(textIn(manifest, "task", identifier));
  } catch (const Error &error) {
    refuse(manifest.at("task").source(), error.what());
  }
  component.attributes = readConstraints(manifest, *component.task);
  component.needs = namesIn(manifest, "needs");
  for (const std::string &need : component.needs)
    if (std::ranges::count(platformFeatures, need) == 0)
      refuse(manifest.at("needs").source(),
             describeUnknown("need", need, {platformFeatures.begin(), platformFeatures.end()}));
  component.package = textIn(manifest, "package");
  component.header = textIn(manifest, "header");
  component.libraries = namesIn(manifest, "libraries");
  for (const std::string &library : component.libraries)
    if (library.size() > 64 || !std::regex_match(library, std::regex(R"([\w+.-]+)")))
      refuse(manifest.at("libraries").source(), "a library is named as after -l, such as 'z'");
  component.folder = folder;
  if (manifest.contains("source")) {
    component.source = folder / textIn(manifest, "source", R"([\w-]+\.(c|cpp))");
    if (!fs::is_regular_file(component.source))
      refuse(manifest.at("source").source(), "there is no " + component.source.string());
  }
  if (!manifest.contains("parameters"))
    refuse(manifest.at("name").source(), "'parameters' is missing");
  for (const toml::node &node :
       expect<toml::array>(manifest.at("parameters"), "parameters", "a list of tables")) {
    Parameter parameter = readParameter(node, *component.task);
    if (component.find(parameter.name) != nullptr ||
        (!component.parameters.empty() && component.parameters.back().role == Role::Result))
      refuse(node.source(), "a parameter must have a name of its own, and come before the result");
    component.parameters.push_back(std::move(parameter));
  }
  return component;
}

Catalogue::Catalogue(const std::vector<fs::path> &libraries) {
  std::vector<std::string> names;
  names.reserve(libraries.size());
  for (const fs::path &library : libraries) {
    names.push_back(textIn(readManifest(library / "library.toml", {"name"}), "name", ".+"));
    for (const fs::path &folder : foldersWith(library, "task.toml"))
      enter(tasks, readTask(folder), "task.toml");
  }
  for (std::size_t at = 0; at < libraries.size(); ++at)
    for (const fs::path &taskFolder : foldersWith(libraries[at], nullptr))
      for (const fs::path &folder : foldersWith(taskFolder, "component.toml")) {
        Component component = readComponent(folder);
        component.library = names[at];
        enter(components, std::move(component), "component.toml");
      }
}

const Component &Catalogue::component(const std::string &name) const {
  if (tasks.contains(name) && !components.contains(name))
    throw Error(
        fmt::format("{0} is a task; `parloom components show {0}` lists its components", name));
  return lookUp(components, "component", name);
}
const Task &Catalogue::task(const std::string &name) const { return lookUp(tasks, "task", name); }

fs::path userFolder() {
  const std::string data = environment::setting("XDG_DATA_HOME");
  return (data.empty() ? fs::path(environment::setting("HOME")) / ".local/share" : fs::path(data)) /
         "parloom";
}

fs::path stagingArea() { return userFolder() / "staging"; }

std::vector<fs::path> librariesFor(const fs::path &root) {
  std::vector<fs::path> libraries{installation::components()};
  for (const std::string &folder : readProjectSettings(root / layout::settings).libraries)
    libraries.push_back(root / folder);
  if (fs::exists(stagingArea() / "library.toml"))
    libraries.push_back(stagingArea());
  return libraries;
}

} // namespace parloom::components
