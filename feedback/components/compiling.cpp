#include "feedback/components/compiling.h"

#include "feedback/components/call_guard.h"
#include "feedback/formats/files.h"
#include "feedback/formats/installation.h"
#include "feedback/formats/tuning.h"
#include "feedback/system/digest.h"
#include "feedback/system/text.h"

#include <fmt/format.h>

namespace fs = std::filesystem;

namespace parloom::components {
namespace {

using Role = Parameter::Role;

/// Tells the test what it may pass, and what it must get.
std::string conformanceMacros(const Component &component) {
  const StrengthOrder &atoms = component.task->atoms;
  std::string text = headerOf(component);
  std::vector<std::string> arguments;
  std::size_t settings = 1;
  for (const Parameter &parameter : component.parameters) {
    settings = std::max(settings, parameter.values.size());
    if (parameter.role == Role::Tunable)
      arguments.push_back(fmt::format("(long[]){{{}}}[(setting) % {}]",
                                      fmt::join(parameter.values, ", "), parameter.values.size()));
    else if (parameter.role != Role::Result)
      arguments.push_back(parameter.name);
  }
  for (const auto &[atom, weaker] : atoms) {
    const Constraint own(atom, atoms);
    text +=
        fmt::format("#define IS_{} {:d}\n", atom, component.attributes.whole.implies(own, atoms));
    for (const Parameter &parameter : component.parameters)
      text += fmt::format("#define {0}_MAY_BE_{1} {2:d}\n#define {0}_IS_{1} {3:d}\n",
                          parameter.name, atom, own.implies(parameter.constraints.whole, atoms),
                          parameter.constraints.whole.implies(own, atoms));
  }
  return text +
         fmt::format("#define SETTINGS {0}\n_Bool {1}{2}(void);\n"
                     "#define CALL(setting) ({1}{2}() ? (void)0 : __builtin_trap(), {2}({3}))\n",
                     settings, componentGuardPrefix, component.function(),
                     fmt::join(arguments, ", "));
}

/// What the line includes, if that is the component's, its task's or Parloom's.
fs::path ownHeaderIn(std::string_view line, const fs::path &folder, const Component &component) {
  constexpr std::string_view include = "#include \"";
  if (!line.starts_with(include))
    return {};
  line.remove_prefix(include.size());
  const fs::path named = line.substr(0, line.find('"'));
  for (const fs::path &header : {folder / named, component.task->folder / named.filename(),
                                 installation::components() / named.filename()})
    if (fs::is_regular_file(header))
      return header;
  return {};
}

/// Joins the object with the static libraries that its link has `listed`, and hides all but its
/// function from the program.
fs::path isolate(const fs::path &object, const std::string &listed, const Component &component,
                 const ScratchFolder &scratch) {
  const std::string failure = component.source.string() + " does not link";
  fs::path joined = scratch.path / "component.o";
  std::vector<std::string> link{
      installation::clang(), "-r", "-Wl,--force-group-allocation", object, "-o", joined};
  for (const std::string &library : component.libraries)
    if (listed.find("/lib" + library + ".a\n") != std::string::npos)
      link.push_back("-l" + library);
  scratch.run(link, failure);
  scratch.run({"objcopy", "--keep-global-symbol=" + component.function(), joined}, failure);
  return joined;
}

} // namespace

std::string headerOf(const Component &component) {
  std::string comment = component.summary;
  for (const Parameter &parameter : component.parameters)
    if (parameter.role == Role::Tunable)
      comment +=
          fmt::format("\n   {}: tunable, by default {}", parameter.name, parameter.values.front());
    else if (!parameter.constraints.whole.isTrivial())
      comment += fmt::format("\n   {}: {}", parameter.name, parameter.constraints.whole.text());
  std::erase(comment, '*');
  return fmt::format("#ifndef {0}_declared\n#define {0}_declared\n\n#include <stddef.h>\n#include "
                     "<stdint.h>\n\n/* {1} */\n"
                     "#ifdef __cplusplus\nextern \"C\"\n#endif\n{2};\n\n#endif\n",
                     component.function(), comment, component.prototype());
}

std::string standaloneSourceOf(const Component &component) {
  std::string text;
  std::set<fs::path> seen;
  const auto append = [&](const auto &self, const fs::path &file) -> void {
    if (!seen.insert(fs::weakly_canonical(file)).second)
      return;
    const std::string source = readFile(file);
    for (const std::string_view line : linesOf(source)) {
      if (const fs::path header = ownHeaderIn(line, file.parent_path(), component); !header.empty())
        self(self, header);
      else if (!line.starts_with("#pragma once"))
        text += fmt::format("{}\n", line);
    }
  };
  append(append, component.source);
  return fmt::format("#ifndef _GNU_SOURCE\n#define _GNU_SOURCE\n#endif\n#include \"{}.h\"\n\n{}",
                     component.function(), text);
}

std::vector<std::string> librariesOf(const Component &component) {
  std::vector<std::string> options;
  options.reserve(component.libraries.size() + 2);
  for (const std::string &library : component.libraries)
    options.push_back("-l" + library);
  if (component.source.extension() == ".cpp")
    options.insert(options.end(), {"-lstdc++", "-lm"});
  return options;
}

fs::path linkInputOf(const Component &component) {
  const std::string header = headerOf(component);
  const std::string source = standaloneSourceOf(component);
  const std::vector<std::string> libraries = librariesOf(component);
  const fs::path folder = userFolder() / "compiled";
  const std::string stem = fmt::format("{}-{}-{:016x}", component.name, guardVersion,
                                       digestOfText(header + source + shellWords(libraries)));
  fs::path script = folder / (stem + ".ld");
  if (fs::exists(script))
    return script;
  const ScratchFolder scratch;
  const std::string failure = component.source.string() + " does not compile";
  const auto compile = [&](const fs::path &name, const std::string &text, const char *object) {
    replaceFile(scratch.path / name, text);
    scratch.run({installation::clang(), "-O2", "-fPIC", "-fvisibility=hidden", "-c",
                 scratch.path / name, "-o", scratch.path / object},
                failure);
    return scratch.path / object;
  };
  replaceFile(scratch.path / (component.function() + ".h"), header);
  const fs::path compiled = compile(component.source.filename(), source, "compiled.o");
  const fs::path program = scratch.path / "linked";
  std::vector<std::string> link{installation::clang(),
                                compiled,
                                "-o",
                                program,
                                "-Wl,--trace",
                                "-Wl,--defsym=main=" + component.function()};
  std::ranges::copy(libraries, std::back_inserter(link));
  scratch.run(link, component.source.string() + " does not link");
  const fs::path object = isolate(compiled, scratch.output(), component, scratch);
  const fs::path guard =
      compile("guard.c", guardCalls(component, object, program, scratch), "guard.o");
  scratch.run({"ar", "rcsD", scratch.path / "component.a", object, guard}, failure);
  fs::rename(scratch.path / "component.a", folder / (stem + ".a"));
  // A library is still needed if the component uses its data.
  replaceFile(script, fmt::format("EXTERN({})\nINPUT({}.a{})\n", guardTableOf(component), stem,
                                  libraries.empty()
                                      ? ""
                                      : fmt::format(" AS_NEEDED({})", fmt::join(libraries, " "))));
  return script;
}

void testConformance(const Component &component) {
  const fs::path input = linkInputOf(component);
  const ScratchFolder scratch;
  replaceFile(scratch.path / "component.h", conformanceMacros(component));
  const std::vector<std::string> words{installation::clang(),
                                       "-O1",
                                       "-include",
                                       scratch.path / "component.h",
                                       component.task->folder / "conformance.c",
                                       input,
                                       installation::parts() / "libparloom-runtime.a",
                                       "-o",
                                       scratch.path / "test"};
  scratch.run(words, fmt::format("the conformance test of {} cannot be built for {}",
                                 component.task->name, component.name));
  scratch.run({scratch.path / "test"}, fmt::format("{} fails the conformance test of {}",
                                                   component.name, component.task->name));
}

} // namespace parloom::components
