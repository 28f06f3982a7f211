#include "tests/generator/nests/loop_program.h"

#include "tests/generator/nests/nest.h"
#include "tests/generator/text.h"

#include <fstream>

namespace parloom::generator {
namespace {

constexpr unsigned mostLoopsInNest = 8;

bool writeFile(const std::string &name, const std::string &text) {
  std::ofstream file(name);
  return static_cast<bool>(file << text << std::flush);
}

class LoopProgram {
public:
  LoopProgram(unsigned seed, bool forMpi)
      : random(seed), isTrained(seed % 10 == 0 && !forMpi),
        backend(forMpi           ? "mpi"
                : seed % 10 == 3 ? "polly"
                : seed % 10 == 7 ? "parallel-polly"
                                 : "threads") {}

  bool write() {
    for (unsigned number = 1; number <= (isTrained ? 3 : 10); ++number)
      add(chooseShape(), number);
    if (backend == "mpi")
      plan = join({"[mpi]\nforced = true\nnests = [", plan, "]\ncallees = [", externals, "]\n"});
    const std::string include = "#include \"inputs.h\"\n";
    const std::string source =
        join({isCxx ? "#include <vector>\n" : "", include, isCxx ? "extern \"C\" {\n" : "", nests,
              isCxx ? "}\n" : "", "int main(int argc, char **argv) {\n",
              "for (int rounds = read_arguments(argc, argv); rounds > 0; rounds--) {\n", calls,
              "}\n}\n"});
    const std::string options =
        join({random.oneOf({"-O1", "-O2", "-O2", "-O3", "-O3 -march=native"}),
              wraps ? " -fwrapv" : "", aliasesLoosely ? " -fno-strict-aliasing" : "", "\n"});
    return writeFile(file, source) && writeFile("callees.c", include + callees) &&
           writeFile("edited.c", include + editedCallees) && writeFile("options", options) &&
           writeFile("independent", backend == "threads" ? independent : "") &&
           (isTrained || writeFile("parloom.plan", join({"version = 1\n", plan, "[end]\n"})));
  }

private:
  const Shape &chooseShape() {
    if (isTrained)
      return random.from(calleeShapes);
    const std::span<const Shape> tables[] = {affineShapes,   affineShapes,  boundShapes,
                                             indirectShapes, privateShapes, reductionShapes,
                                             libraryShapes,  calleeShapes};
    // Shapes that need something are few, so a program that has it insists on one now and then.
    for (int insisting = random.percent(25) ? 60 : 0;; --insisting) {
      // Polly and MPI take little else.
      const bool isAffine = backend != "threads" && random.percent(60);
      const bool hasSteps = backend == "mpi" && random.percent(60);
      const Shape &shape = random.from(!isAffine  ? random.from(tables)
                                       : hasSteps ? stepShapes
                                                  : affineShapes);
      if ((shape.needs == Needs::Nothing && insisting <= 0) ||
          (shape.needs == Needs::Cxx && isCxx) ||
          (shape.needs == Needs::WrappingIntegers && wraps) ||
          (shape.needs == Needs::LooseAliasing && aliasesLoosely))
        return shape;
    }
  }

  void add(const Shape &shape, unsigned number) {
    const Nest nest = makeNest(shape, number, random);
    const bool hasCallee = !nest.calleeName.empty();
    const bool isElsewhere = hasCallee && (isTrained || random.percent(15));
    nests += nest.globals;
    if (isElsewhere) {
      addToSecondFile(shape, nest);
    } else if (hasCallee) {
      nests += join({random.percent(70) ? "__attribute__((noinline)) " : "",
                     !isCxx && random.percent(40) ? "static " : "", nest.calleeSignature, " {\n",
                     nest.calleeBody, "\n}\n"});
      planLoop(nest.calleeName + "#1");
      planLoop(join({nest.name, "/", nest.calleeName, "#1"}));
    }
    nests += nest.functions;
    calls += join({"run_", nest.name, "();\n"});
    for (unsigned loop = 1; loop <= mostLoopsInNest; ++loop)
      for (const char *copy : {"", "~2", "~3"})
        planLoop(join({nest.name, "#", std::to_string(loop), copy}));
    // Only training finds out what a function in another file does.
    if (shape.independentLoop != 0 && (isTrained || !isElsewhere))
      independent += join({nest.name, "#", std::to_string(shape.independentLoop), "\n"});
  }

  void addToSecondFile(const Shape &shape, const Nest &nest) {
    nests += nest.calleeSignature + ";\n";
    externals += join({"'", nest.calleeName, "',\n"});
    const auto definition = [&](const std::string &sideEffect) {
      // The first line is the shape's own declarations; the others would be defined twice.
      const std::string types =
          *shape.globals != '\0' ? nest.globals.substr(0, nest.globals.find('\n') + 1) : "";
      return join({types, nest.calleeSignature, " {\nk = labour(k);\n", sideEffect, "\n",
                   nest.calleeBody, "\n}\n"});
    };
    callees += definition("");
    editedCallees += definition(!nest.calleeSideEffect.empty() && random.percent(70)
                                    ? nest.calleeSideEffect
                                    : "tally = tally * 31 + k;");
  }

  /// A few iterations of seconds each: threads always seem to pay.
  void planLoop(const std::string &name) {
    plan += backend == "mpi" ? join({"'", file, ":", name, "',\n"})
                             : join({"[loops.'", file, ":", name, "']\nbackends = ['", backend,
                                     "']\nentry_ns = 4000000000\ntrips = 2\n"});
  }

  Random random;
  const bool isTrained;
  const std::string backend;
  const bool isCxx = random.percent(25) && backend != "mpi";
  const bool wraps = random.percent(20);
  const bool aliasesLoosely = random.percent(20);
  const std::string file = isCxx ? "program.cpp" : "program.c";
  std::string nests;
  std::string calls;
  std::string callees;
  std::string editedCallees;
  std::string plan;
  std::string externals;
  std::string independent;
};

} // namespace

bool writeLoopProgram(unsigned seed, bool forMpi) { return LoopProgram(seed, forMpi).write(); }

} // namespace parloom::generator
