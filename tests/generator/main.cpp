// generate-program SEED: writes program.c or program.cpp, with one hot loop or one run of siblings.
// generate-program --loops SEED: writes a program for the threads; see nests/loop_program.h.
// generate-program --mpi SEED: the same with a plan for MPI, and more values that cross ranks.
#include "tests/generator/nests/loop_program.h"
#include "tests/generator/program.h"
#include "tests/generator/text.h"

#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace parloom::generator {
namespace {

constexpr unsigned roundsPerMicrosecond = 500;

class Generator {
public:
  explicit Generator(unsigned seed) : random(seed) {}

  bool write() {
    constexpr unsigned weights[] = {40, 100, 100, 400, 1500};
    const bool hasLoop = random.percent(85);
    const unsigned microseconds = hasLoop ? random.from(weights) : 1000;
    const std::string region = hasLoop ? loop(microseconds) : siblings(microseconds);
    std::ofstream file(isCxx ? "program.cpp" : "program.c");
    return static_cast<bool>(file << program.source(region, microseconds) << std::flush);
  }

private:
  /// Snippets of one part, with hazards among them, some under conditions and some in callees.
  std::string statements(std::span<const Snippet> snippets, Place place, unsigned count,
                         const std::string &work = "") {
    std::string code;
    const unsigned workAt = random.below(count + 1);
    for (unsigned index = 0; index <= count; ++index) {
      if (index == workAt)
        code += work;
      if (random.percent(place.part == Part::Body ? 30 : 20))
        code += statement(hazards, place);
      if (index < count)
        code += statement(snippets, place);
    }
    return code;
  }

  std::string statement(std::span<const Snippet> snippets, Place place) {
    const unsigned form = random.below(20);
    if (form < 4) {
      const Place inside{place.part, true};
      return program.outline(statement(snippets, inside), inside);
    }
    if (form < 6)
      return join({"if (", program.expression(place), " % 4) {\n", statement(snippets, place),
                   "} else {\n", random.percent(50) ? statement(snippets, place) : "", "}\n"});
    if (form < 7)
      return join({"for (u64 again = ", program.expression(place), " % 3; again > 0; again--) {\n",
                   statement(snippets, place), "}\n"});
    return program.add(program.choose(snippets, place), place);
  }

  std::string body(const std::string &rounds, bool inCallee) {
    const Place place{Part::Body, inCallee};
    const std::string code =
        statements(bodies, place, random.between(1, 3), join({"h = churn(h, ", rounds, ");\n"}));
    return "h = x;\n" + (inCallee ? program.outline(code, place) : code);
  }

  std::string loop(unsigned microseconds) {
    std::string rounds = std::to_string(microseconds * roundsPerMicrosecond);
    if (random.percent(25))
      rounds += " / 4 * (1 + mix(x) % 7)";
    std::string code = program.add(program.choose(loops, {}), {});
    // The block keeps the jumps to `next` clear of declarations.
    const std::string iteration = join(
        {"{\n", statements(heads, {Part::Head}, random.below(3)), body(rounds, random.percent(40)),
         statements(tails, {Part::Tail}, random.between(1, 3)), "}\nnext:;\n"});
    fillAll(code, "$I", iteration);
    return code;
  }

  std::string siblings(unsigned microseconds) {
    const unsigned count = random.between(2, 4);
    const std::string rounds = std::to_string(microseconds * roundsPerMicrosecond / count);
    // One hit is all that a trigger gets here.
    std::string code = "period = 1;\n{\n";
    std::string results = "0";
    for (unsigned index = 0; index < count; ++index) {
      const std::string result = "result" + std::to_string(index);
      code += join({"i = trips - ", std::to_string(index), "; x = mix(i);\n"});
      if (random.percent(30))
        code += join({"h = x;\nfor (u64 step = 0; step < trips; step++) { h = churn(h, ", rounds,
                      ");\n", statement(bodies, {}), "}\n"});
      else
        code += body("trips * " + rounds, true);
      code += join({"u64 ", result, " = h;\n", statements(tails, {Part::Tail}, random.below(2))});
      results += " ^ " + result;
    }
    return join({code, R"(printf("%lx\n", )", results, ");\n}\nnext:;\n"});
  }

  Random random;
  // C++ takes several times as long to compile.
  const bool isCxx = random.percent(20);
  Program program{random, isCxx};
};

} // namespace
} // namespace parloom::generator

int main(int argc, char **argv) {
  const bool wantsMpi = argc == 3 && std::string_view(argv[1]) == "--mpi";
  const bool wantsLoops = wantsMpi || (argc == 3 && std::string_view(argv[1]) == "--loops");
  if (argc != 2 && !wantsLoops) {
    std::fputs("usage: generate-program [--loops | --mpi] SEED\n", stderr);
    return 2;
  }
  using namespace parloom::generator;
  const unsigned seed = std::strtoul(argv[argc - 1], nullptr, 10);
  if (!(wantsLoops ? writeLoopProgram(seed, wantsMpi) : Generator(seed).write())) {
    std::perror("generate-program");
    return 1;
  }
}
