#include "tests/generator/program.h"

#include "tests/generator/text.h"

namespace parloom::generator {
namespace {

constexpr unsigned triggerBits = 3;

std::string printing(const std::string &value) {
  return join({R"(printf("%lx\n", (u64)()", value, "));\n"});
}

} // namespace

const Snippet &Program::choose(std::span<const Snippet> snippets, Place place) {
  // C++ snippets are the minority, so a C++ program insists on one now and then.
  for (int insisting = isCxx && random.percent(30) ? 20 : 0;; --insisting) {
    const Snippet &snippet = random.from(snippets);
    if ((snippet.needsCxx ? isCxx : insisting <= 0) && !(snippet.staysInLoop && place.inCallee))
      return snippet;
  }
}

std::string Program::integerType() { return random.oneOf({"u8", "u16", "u32", "u64", "u64"}); }

std::string Program::declareScalar(const std::string &suffix, Place place) {
  const std::string type = integerType();
  std::string name = "scalar" + suffix;
  const bool isLocal = !place.inCallee && random.percent(50);
  Variables &scope = isLocal ? locals : globals;
  if (random.percent(20)) {
    scope.declarations += join({"struct { u8 before; ", type, " field; } ", name, " = {1, 2};\n"});
    name += ".field";
  } else {
    const std::string storage = isLocal ? "" : random.oneOf({"", "static ", "_Thread_local "});
    scope.declarations += join({storage, type, " ", name, " = 1;\n"});
  }
  scope.printing += printing(name);
  scope.writable.push_back(name);
  return name;
}

std::string Program::declareArray(const std::string &suffix, const std::string &type,
                                  const std::string &length, Place place) {
  std::string name = "array" + suffix;
  Variables &scope = !place.inCallee && random.percent(40) ? locals : globals;
  if (random.percent(40)) {
    scope.declarations += join({type, " *", name, ";\n"});
    allocation += join({name, " = (", type, " *)malloc(", length, " * sizeof(", type, "));\n"});
  } else {
    scope.declarations += join({type, " ", name, "[", length, "];\n"});
  }
  allocation += join({"for (u64 k = 0; k < ", length, "; k++) ", name, "[k] = mix(k);\n"});
  scope.printing += printing(join({"digest(", name, ", ", length, " * sizeof(", type, "))"}));
  scope.writable.push_back(join({name, "[", random.oneOf({"0", "i % ", "x % "})}));
  scope.writable.back() += scope.writable.back().ends_with('0') ? "]" : length + "]";
  return name;
}

std::string Program::expression(Place place, int depth) {
  if (depth == 0 || random.percent(30))
    return random.percent(60) ? place.value() : random.oneOf({"i", "x", "seed", "77UL"});
  const std::string left = expression(place, depth - 1);
  const std::string right = expression(place, depth - 1);
  switch (random.below(5)) {
  case 0:
    return join({"(", left, " >> ", right, " % 40)"});
  case 1:
    return join({"(", left, " % 3 ? ", right, " : ", expression(place, 0), ")"});
  case 2:
    return join({"mix(", left, ")"});
  default:
    return join({"(", left, random.oneOf({" + ", " - ", " * ", " ^ ", " | "}), right, ")"});
  }
}

std::string Program::fillFreshHoles(std::string text, Place place) {
  fillEach(text, "$e", [&] { return expression(place); });
  fillEach(text, "$k", [&] { return std::to_string(2 * random.below(8) + 1); });
  fillEach(text, "$o", [&] { return random.oneOf({"+", "-", "^"}); });
  fillEach(text, "$L", [&] { return join({"late($B, ", random.oneOf({"i", "$V"}), ")"}); });
  fillAll(text, "$V", place.value());
  return text;
}

std::string Program::add(const Snippet &snippet, Place place) {
  // The fields are filled as one text, so that they agree.
  constexpr std::string_view gap = "\f";
  std::string text = fillFreshHoles(
      join({snippet.globals, gap, snippet.setup, gap, snippet.offers, gap, snippet.code}), place);
  const std::string suffix = std::to_string(++names);
  const std::string type = integerType();
  const std::string length = random.oneOf({"2", "7", "16", "33", "100", "257"});
  if (text.find("$S") != std::string::npos)
    fillAll(text, "$S", declareScalar(suffix, place));
  if (text.find("$A") != std::string::npos)
    fillAll(text, "$A", declareArray(suffix, type, length, place));
  fillAll(text, "@", suffix);
  fillAll(text, "$T", type);
  fillAll(text, "$N", length);
  fillAll(text, "$B", std::to_string(random.below(triggerBits)));

  const auto nextField = [&] {
    std::string field = text.substr(0, text.find(gap));
    text.erase(0, field.size() + gap.size());
    return field;
  };
  if (const std::string declarations = nextField(); !declarations.empty())
    globals.declarations += declarations + '\n';
  if (const std::string statements = nextField(); !statements.empty())
    setup += statements + '\n';
  if (const std::string offer = nextField(); !offer.empty()) {
    readable.push_back(offer);
    globals.printing += printing(offer);
  }
  return text + '\n';
}

std::string Program::outline(const std::string &code, Place place) {
  std::string name = "part" + std::to_string(++names);
  functions += join({random.oneOf({"static ", "", "__attribute__((noinline)) "}), "u64 ", name,
                     "(u64 i, u64 x, u64 h) {\n", code, "return ", place.value(), ";\n}\n"});
  if (random.percent(15)) {
    functions += join({"u64 (*", name, "_pointer)(u64, u64, u64) = ", name, ";\n"});
    name += "_pointer";
  }
  const std::string result = place.part == Part::Tail ? "" : join({place.value(), " = "});
  return join({result, name, "(i, x, ", place.part == Part::Head ? "0" : "h", ");\n"});
}

/// These wait until all variables are known, so that a body can meet those of a later tail.
std::string Program::fillSharedHoles(std::string text, bool seesLocals) {
  fillEach(text, "$R", [&]() -> std::string {
    return !readable.empty() && random.percent(50) ? join({"(", random.from(readable), ")"}) : "$W";
  });
  fillEach(text, "$W", [&] {
    const bool local = seesLocals && !locals.writable.empty() && random.percent(40);
    return random.from((local ? locals : globals).writable);
  });
  return text;
}

std::string Program::source(const std::string &region, unsigned microsecondsPerTrip) {
  const std::string guardedRegion =
      isCxx ? join({"try {\n", region, "} catch (const std::range_error &) { puts(\"left\"); }\n"})
            : region;
  return join({"#include \"prelude.h\"\n#define LEAVE ",
               isCxx ? "throw std::range_error(\"\")\n" : "longjmp(escape, 1)\n",
               globals.declarations,
               fillSharedHoles(functions, false),
               "static void print_globals(void) {\n",
               globals.printing,
               "}\n",
               "__attribute__((noinline)) static void run(void) {\nu64 i = 0, x = 0, h = 0;\n",
               locals.declarations,
               allocation,
               fillSharedHoles(setup, true),
               fillSharedHoles(guardedRegion, true),
               "done:;\n",
               locals.printing,
               random.percent(50) ? printing("i + x + h") : "",
               "}\n",
               "int main(int argc, char **argv) {\nread_arguments(argv, ",
               std::to_string(microsecondsPerTrip),
               ");\natexit(print_globals);\n",
               isCxx ? "" : "if (setjmp(escape) == 0) ",
               "run();\n}\n"});
}

} // namespace parloom::generator
