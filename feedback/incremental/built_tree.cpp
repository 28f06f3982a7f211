#include "feedback/incremental/built_tree.h"

#include "feedback/formats/environment.h"
#include "feedback/formats/files.h"
#include "feedback/formats/layout.h"
#include "feedback/formats/plan.h"
#include "feedback/incremental/named_files.h"
#include "feedback/system/digest.h"
#include "feedback/system/text.h"

#include <algorithm>
#include <fstream>

namespace fs = std::filesystem;

namespace parloom {
namespace {

/// The plugin sees the code before the back end does, which these also steer.
std::uint64_t digestOfOptions(const CommandRecord &command) {
  std::string text;
  for (const std::string &argument : command.arguments)
    if (argument.starts_with("-O") || argument.starts_with("-m") ||
        (argument.starts_with("-f") && argument.find("diagnostics") == std::string::npos &&
         argument.find("-prefix-map=") == std::string::npos))
      text += argument + '\n';
  return digestOfText(text);
}

std::vector<fs::path> summariesOf(const CommandRecord &command, const Workspace &workspace) {
  const fs::path folder = unitFolderOf(command, workspace.state);
  std::vector<fs::path> files = filesIn(folder, unitSummaryExtension);
  std::ranges::copy(filesIn(folder, layout::unitFactsExtension), std::back_inserter(files));
  return files;
}

void addUnit(BuiltTree &tree, const CommandRecord &command, const Workspace &workspace) {
  const std::vector<fs::path> files = summariesOf(command, workspace);
  if (files.empty()) {
    const std::vector<std::string> inputs = inputsOf(command, workspace);
    tree.opaqueSources[command.sources.front()] = digestOf({inputs.begin(), inputs.end()});
    return;
  }
  BuiltUnit &unit = tree.units[command.outputs.front()];
  unit.options = digestOfOptions(command);
  for (const fs::path &file : files) {
    unit.files.push_back(file.filename());
    if (const fs::path copy = workspace.summaries / file.filename(); !fs::exists(copy))
      replaceFile(copy, readFile(file));
  }
}

/// Clang writes the names as in a string literal.
std::string unescaped(const std::string &name) {
  std::string plain;
  for (std::size_t at = 0; at < name.size(); ++at)
    plain += name[name[at] == '\\' ? ++at : at];
  return plain;
}

} // namespace

std::uint64_t digestOfLink(const CommandRecord &command) {
  return command.links ? digestOfText(shellWords(command.arguments)) : 0;
}

BuiltTree describeTree(const std::vector<CommandRecord> &commands, const Workspace &workspace,
                       const Request &request) {
  fs::create_directories(workspace.summaries);
  BuiltTree tree;
  std::set<std::string> present;
  for (const CommandRecord &command : commands) {
    BuiltCommand &built = tree.commands[command.outputs.front()];
    built.outputs = command.outputs;
    built.startedAt = command.startedAt;
    built.outputStamp = stampOf(command.outputs);
    built.unitStamp = stampOfUnit(command, workspace);
    built.linking = digestOfLink(command);
    for (const std::string &input : inputsOf(command, workspace))
      if (!present.contains(input) && changeTimeOf(input) == 0)
        ++built.missingInputs;
      else
        present.insert(input);
    if (!command.sources.empty())
      addUnit(tree, command, workspace);
  }
  tree.invocation = digestOfInvocation(commands, workspace, request);
  tree.makefiles = digestOfMakefiles(commands, workspace);
  tree.describedAt = recordClock();
  return tree;
}

std::uint64_t digestOfInvocation(const std::vector<CommandRecord> &commands,
                                 const Workspace &workspace, const Request &request) {
  std::string text = shellWords(request.build) + '\n' + request.clean;
  for (const char *name : {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "LDLIBS", "CPATH"})
    text.append("\n").append(environment::setting(name));
  std::set<fs::path> files = filesNamedBy(shellWords(request.build), workspace.root);
  for (const CommandRecord &command : commands)
    for (const auto *known : {&command.sources, &command.linked, &command.outputs})
      for (const fs::path &file : *known)
        files.erase(file);
  return digestOfText(text) ^ digestOf({files.begin(), files.end()});
}

std::uint64_t digestOfMakefiles(const std::vector<CommandRecord> &commands,
                                const Workspace &workspace) {
  std::set<fs::path> folders{workspace.root};
  for (const CommandRecord &command : commands)
    folders.insert(command.directory);
  std::vector<fs::path> files;
  for (const fs::path &folder : folders) {
    for (const char *name : {"GNUmakefile", "makefile", "Makefile", "build.ninja"})
      files.push_back(folder / name);
    for (const char *extension : {".mk", ".mak"})
      std::ranges::copy(filesIn(folder, extension), std::back_inserter(files));
  }
  return digestOf(files);
}

std::uint64_t stampOfUnit(const CommandRecord &command, const Workspace &workspace) {
  std::vector<fs::path> files = summariesOf(command, workspace);
  files.push_back(unitFolderOf(command, workspace.state) / layout::headers);
  return stampOf(files);
}

std::vector<std::string> inputsOf(const CommandRecord &command, const Workspace &workspace) {
  std::vector<std::string> inputs(command.sources.begin(), command.sources.end());
  inputs.insert(inputs.end(), command.linked.begin(), command.linked.end());
  std::ifstream headers(unitFolderOf(command, workspace.state) / layout::headers);
  for (std::string name; std::getline(headers, name);)
    // The list also has what the wrapper adds to depfiles.
    if (!name.empty() && name != workspace.plan.native())
      inputs.push_back((name.starts_with('/') ? "" : command.directory.native() + '/') +
                       unescaped(name));
  return inputs;
}

bool wasEditedSince(std::int64_t time, const std::vector<CommandRecord> &commands,
                    const Workspace &workspace) {
  std::set<std::string> inputs;
  for (CommandRecord command : commands) {
    command.linked.clear();
    std::ranges::move(inputsOf(command, workspace), std::inserter(inputs, inputs.end()));
  }
  return std::ranges::any_of(inputs, [&](const auto &file) { return changeTimeOf(file) > time; });
}

Program readProgram(const BuiltTree &tree, const Workspace &workspace) {
  Program program;
  std::vector<fs::path> tables;
  for (const auto &[output, unit] : tree.units) {
    for (const std::string &name : unit.files) {
      const fs::path file = workspace.summaries / name;
      if (file.stem() != std::to_string(digestOfText(readFile(file))))
        throw FormatError(file.string() + " is damaged");
      if (file.extension() == layout::unitFactsExtension)
        tables.push_back(file);
      else
        program.add(readUnitSummary(file), unit.options);
    }
  }
  program.facts = mergeUnitFacts(tables);
  program.link();
  return program;
}

} // namespace parloom
