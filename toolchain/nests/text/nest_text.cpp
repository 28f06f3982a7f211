#include "toolchain/nests/text/parts.h"
#include "toolchain/nests/text/source_text.h"

#include <llvm/ADT/SetVector.h>

namespace parloom::nests {
namespace {

void writeRun(const Layout &layout, Code &code) {
  SourceText source(layout.nest, layout.v + "->");
  for (const Phase &phase : layout.phases)
    source.replacedStatements[phase.node->statement].line("{}({});", layout.global(phase, "step"),
                                                          layout.v);
  Code body;
  for (const Variable *variable : layout.fields)
    if (layout.nest.readByCallees.contains(variable))
      body.line("if (parloom_mpi_rank != 0) {} = {};", variable->path, layout.copyOf(*variable));
  source.statement(&layout.nest.loop, body);
  code.comment("Every rank runs this, on its own copies of the variables.");
  code.open(fmt::format("static void {}(void *{})", layout.global("run"), layout.untyped));
  code.line("{} *const {} = {};", layout.type, layout.v, layout.untyped);
  code.append(body);
  code.close();
  code.line("");
}

/// At the end of the file, where no local variable hides them.
void writeGlobals(const Layout &layout, NestText &text) {
  const std::string head =
      fmt::format("static int {}({} *{})", layout.global("globals"), layout.type, layout.v);
  text.declarations.line("{};", head);
  Code &code = text.definitions;
  code.comment("Copies the variables that the nest's callees read.");
  code.open(head);
  for (const Variable *variable : layout.fields)
    if (layout.nest.readByCallees.contains(variable)) {
      code.line("if (!parloom_mpi_uses(&{0}, sizeof {0}, 0)) return 0;", variable->path);
      code.line("{} = {};", layout.copyOf(*variable), variable->path);
    }
  code.line("return 1;");
  code.close();
  code.line("");
}

/// The tests that the variables can be copied, each pointer before what it leads to.
std::vector<std::string> usesOf(const Layout &layout) {
  llvm::SetVector<const Variable *> exposed;
  for (const Variable *variable : layout.fields) {
    if (layout.nest.readByCallees.contains(variable))
      continue;
    exposed.insert(variable->links.begin(), variable->links.end());
    exposed.insert(variable);
  }
  std::vector<std::string> tests;
  for (const Variable *variable : exposed)
    if (variable->isExposed && !variable->type->isArrayType())
      tests.push_back(fmt::format("parloom_mpi_uses(&{0}, sizeof {0}, {1}{2})", variable->path,
                                  variable->isWritten ? "PARLOOM_WRITTEN" : "0",
                                  variable->links.empty() ? "" : " | PARLOOM_INDIRECT"));
  return tests;
}

void writeEntry(const Layout &layout, Code &code) {
  const std::string nest = layout.global("nest");
  code.open("");
  code.comment("Under mpirun, all ranks run the loops below together if they can and it pays.");
  code.line("{} {} = {{0}};", layout.type, layout.v);
  code.line("if (parloom_mpi_ranks > 1 && parloom_mpi_wants(&{}) &&", nest);
  for (const std::string &test : usesOf(layout))
    code.line("    {} &&", test);
  if (!layout.nest.readByCallees.empty())
    code.line("    {}(&{}) &&", layout.global("globals"), layout.v);
  const char *opening = "(";
  const auto copy = [&](const std::string &field, const std::string &value) {
    code.line("    {}{}.{} = {},", std::exchange(opening, " "), layout.v, field, value);
  };
  for (const Variable *variable : layout.fields) {
    if (variable->declaration != nullptr || layout.nest.readByCallees.contains(variable))
      continue;
    copy(variable->field, (variable->isAddress() ? "(void *)" : "") + variable->path);
    if (variable->type->isArrayType())
      copy(layout.fresh(variable->field + "_size"),
           variable->type->isIncompleteArrayType() ? "0" : "sizeof " + variable->path);
    std::string row = variable->path;
    for (const Layout::Extent &extent :
         variable->isAddress() ? layout.extentsOf(*variable) : std::vector<Layout::Extent>()) {
      row += "[0]";
      if (!extent.field.empty())
        copy(extent.field, fmt::format("sizeof {0} / sizeof {0}[0]", row));
    }
  }
  code.open(fmt::format("    {}parloom_mpi_run(&{}, &{})))", opening, nest, layout.v));
  for (const Variable *variable : layout.fields)
    if (variable->isWritten && variable->declaration == nullptr)
      code.line("{} = {}.{};", variable->path, layout.v, variable->field);
  code.close(" else");
}

} // namespace

NestText writeNest(const Layout &layout, const std::string &name, bool forced) {
  NestText text;
  layout.defineStruct(text.declarations);
  text.declarations.line("static struct parloom_nest {};", layout.global("nest"));
  writeEntry(layout, text.entry);

  Code &code = text.definitions;
  code.comment(fmt::format("---- The nest at {} ----", layout.placeOf(&layout.nest.loop)));
  code.line("");
  for (const Phase &phase : layout.phases) {
    const std::string arrayArguments = writeKernel(layout, phase, code);
    const Needs needs = writeDescription(layout, phase, code);
    writeStep(layout, phase, needs, arrayArguments, code);
  }
  if (!layout.nest.readByCallees.empty())
    writeGlobals(layout, text);
  writeRun(layout, code);
  writeAdmission(layout, code);
  writeEstimate(layout, code);
  code.open(fmt::format("static struct parloom_nest {} =", layout.global("nest")));
  code.line("{}, sizeof({}), {}, {},", quoted(name), layout.type, layout.phases.size(),
            forced ? 1 : 0);
  code.line("{}, {}, {}, 0", layout.global("admit"), layout.global("estimate"),
            layout.global("run"));
  code.close(";");
  code.line("");
  return text;
}

} // namespace parloom::nests
