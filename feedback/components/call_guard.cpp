#include "feedback/components/call_guard.h"

#include "feedback/formats/tuning.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

#include <regex>

namespace fs = std::filesystem;

namespace parloom::components {
namespace {

using Names = std::set<std::string>;

/// The first group of each line of the command's output that matches.
Names findIn(const std::vector<std::string> &command, const std::string &pattern,
             const ScratchFolder &scratch) {
  scratch.run(command, command.front() + " cannot read a component");
  const std::string output = scratch.output();
  const std::regex form(pattern);
  Names found;
  for (const std::string_view line : linesOf(output))
    if (std::cmatch parts; std::regex_search(line.begin(), line.end(), parts, form))
      found.insert(parts[1]);
  return found;
}

Names symbolsOf(const Names &files, const char *kinds, const ScratchFolder &scratch) {
  std::vector<std::string> command{"nm", "--dynamic", "--portability"};
  command.insert(command.end(), files.begin(), files.end());
  return files.empty() ? Names()
                       : findIn(command, fmt::format(R"(^(\w+)\S* [{}] )", kinds), scratch);
}

/// The functions that one of `callers` takes from one of `callees`.
Names callsBetween(const Names &callers, const Names &callees, const ScratchFolder &scratch) {
  const Names defined = symbolsOf(callees, "TWi", scratch);
  Names called = symbolsOf(callers, "U", scratch);
  std::erase_if(called, [&](const std::string &name) { return !defined.contains(name); });
  return called;
}

std::string listOf(const Names &names) {
  std::string list;
  for (const fs::path name : names)
    list += fmt::format("\"{}\", ", name.filename().string());
  return list;
}

} // namespace

std::string guardTableOf(const Component &component) { return component.function() + "_needs"; }

std::string guardCalls(const Component &component, const fs::path &object, const fs::path &program,
                       const ScratchFolder &scratch) {
  Names system;
  Names own;
  const std::regex isSystem(R"(/lib(c|m|gcc_s|stdc\+\+)\.so[.0-9]*$)");
  for (const std::string &library : findIn({"ldd", program}, R"( => (/.*) \(0x)", scratch))
    (std::regex_search(library, isSystem) ? system : own).insert(library);

  std::string code;
  std::string ofSystem;
  Names callers = own;
  callers.insert(program);
  const std::regex mayBeDefined("^([a-z]|_Zn|_Zd)");
  Names called = callsBetween(callers, system, scratch);
  // Those of `operator new`, and of the guard itself.
  called.insert({"malloc", "free", "dlopen", "dlsym"});
  for (const std::string &name : called)
    if (std::regex_search(name, mayBeDefined)) {
      code += fmt::format("void system_{0}(void) __asm__(\"{0}\");\n", name);
      ofSystem += fmt::format("{{\"{0}\", system_{0}}}, ", name);
    }

  std::string ofLibraries;
  std::vector<std::string> renaming{"objcopy", object};
  for (std::size_t slot = 0; const std::string &name : callsBetween({program}, own, scratch)) {
    const std::string stub = component.function() + "_to_" + name;
    renaming.push_back(fmt::format("--redefine-sym={}={}", name, stub));
    code += fmt::format(
        "__attribute__((naked)) void {}(void) {{ __asm__(\"jmp *of_libraries+{}(%rip)\"); }}\n",
        stub, (2 * slot++ + 1) * sizeof(void *));
    ofLibraries += fmt::format("{{\"{}\"}}, ", name);
  }
  scratch.run(renaming, "objcopy cannot change a component");

  // The table ends with the component, which the program refers to only weakly.
  return fmt::format(R"({0}
static struct {{ const char *name; void (*address)(void); }} of_system[] = {{{1}{{0}}}}, of_libraries[] = {{{2}{{0}}}};
static const char *libraries[] = {{{3}0}}, *library_names[] = {{{7}0}};
void {6}(void);
void *{4}[] = {{of_system, libraries, library_names, of_libraries, 0, {6}}};
_Bool __parloom_meets_needs(void *needs);
_Bool {5}{6}(void) {{ return __parloom_meets_needs({4}); }}
)",
                     code, ofSystem, ofLibraries, listOf(own), guardTableOf(component),
                     componentGuardPrefix, component.function(),
                     listOf(symbolsOf(own, "TDBR", scratch)));
}

} // namespace parloom::components
