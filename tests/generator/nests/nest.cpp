#include "tests/generator/nests/nest.h"

#include "tests/generator/text.h"

#include <regex>

namespace parloom::generator {
namespace {

constexpr const char *parameters = "$T *a, $T *b, $T *c, int *ix, $I n, $I m, $I s, $I d";
constexpr const char *fields = "{ $T *a, *b, *c; int *ix; $I n, m, s, d; }";
constexpr const char *arguments = "a, b, c, ix, n, m, s, d";

std::string loopHead(const std::string &counter, const std::string &bound, Random &random) {
  std::string head = random.percent(50) ? "$V = 0; $V < $N; $V++"
                                        : random.oneOf({
                                              "$V = 0; $V <= $N - 1; $V++",
                                              "$V = 0; $V != $N; $V++",
                                              "$V = $N - 1; $V >= 0; $V--",
                                              "$V = $N; $V-- > 0;",
                                              "$V = 1; $V < $N - 1; $V++",
                                              "$V = 0; $V < $N; $V += 2",
                                          });
  fillAll(head, "$V", counter);
  fillAll(head, "$N", bound);
  return join({"for (", random.oneOf({"$I", "$I", "$I", "int", "long", "short"}), " ", head, ")"});
}

void fillFreshHoles(std::string &text, Random &random) {
  const auto choose = [&](const char *hole, std::initializer_list<const char *> choices) {
    fillEach(text, hole, [&] { return random.oneOf(choices); });
  };
  fillEach(text, "$i", [&] { return loopHead("i", "n", random); });
  fillEach(text, "$j", [&] { return loopHead("j", "m", random); });
  choose("$x", {"i", "i", "i + d", "i * s", "i * s + d", "n - 1 - i", "2 * i", "2 * i + 1", "i + 1",
                "i + n", "-i", "i / 2", "i ^ 1", "i % 64", "ix[i]", "ix[i + 1]", "d"});
  choose("$y", {"i * s + j", "i * s + j", "i * s + j + d", "i * m + j", "j * s + i", "j * n + i",
                "(i + 1) * s + j", "i * s + m - 1 - j", "(n - 1 - i) * s + j", "i * s + j / 2",
                "i * s + 2 * j", "i * s - j", "ix[i] * s + j", "i + j", "i * j", "i", "j"});
  choose("$f", {"b[i * s + j]", "b[j * s + i]", "(b[i] $o b[j])", "(3u * b[i + j] $o $k)", "$e",
                "(1u * b[i * m + j] * b[j + d])"});
  choose("$e", {"b[i]", "(b[i - 1] $o b[i + 1])", "(3u * b[i * s] $o $k)", "b[ix[i]]",
                "(b[d] $o i % 8)", "(1u * b[i] * b[n - i] $o b[i + d])"});
  choose("$c", {"b[i] > b[i + 1]", "i % 3 != 0", "i < m", "ix[i] % 16 == 5", "i == d"});
  choose("$o", {"+", "-"});
  choose("$k", {"1", "2", "3", "5", "8"});
}

std::string elementType(const Shape &shape, Random &random) {
  if (shape.elements == Elements::Reals || (shape.elements == Elements::Any && random.percent(40)))
    return random.oneOf({"float", "double"});
  // A template argument would lose the attributes.
  if (shape.needs != Needs::Cxx && random.percent(35))
    return random.oneOf({"loose16", "loose32", "loose64"});
  return random.oneOf({"u8", "u16", "u32", "u64"});
}

/// The nest's function and its caller, before their holes are filled.
class Draft {
public:
  Draft(const Shape &shape, Random &random) : shape(shape), random(random) {
    if (code.find("$S") != std::string::npos)
      declareScalar();
    if (code.find("$A") != std::string::npos)
      declareScratch();
  }

  std::string functions(const std::string &name) {
    std::string signature = parameters;
    std::string call = join({name, "(", arguments, ");\n"});
    if (random.percent(40)) {
      const bool isGlobal = random.percent(40);
      globals += join({"struct inputs@ ", fields, isGlobal ? " in@;\n" : ";\n"});
      signature = isGlobal ? "void" : "struct inputs@ *in";
      call = join({"struct inputs@ in = {", arguments, "};\n", isGlobal ? "in@ = in; " : "", name,
                   isGlobal ? "();\n" : "(&in);\n"});
      // The holes name the variables too.
      fillFreshHoles(code, random);
      static const std::regex variable(R"(\b([abcnmsd]|ix)\b)");
      code = std::regex_replace(code, variable, isGlobal ? "in@.$1" : "in->$1");
    }
    return join({"__attribute__((noinline)) void ",
                 name,
                 "(",
                 signature,
                 ") {\n",
                 code,
                 "}\n",
                 "__attribute__((noinline, optnone)) void run_",
                 name,
                 "(void) {\n",
                 "if (!begin_nest(\"",
                 name,
                 "\", $KIND, sizeof($T), ",
                 shape.isGrid ? "1, " : "0, ",
                 std::to_string(shape.reach),
                 ")) return;\n",
                 "$T *a = ($T *)array(), *b = ($T *)array(), *c = ($T *)array();\n",
                 "int *ix = indices();\n$I n = sizes.n, m = sizes.m, s = sizes.s, d = sizes.d;\n",
                 shape.before,
                 "\n",
                 call,
                 after,
                 "end_nest();\n}\n"});
  }

  const std::string &declarations() const { return globals; }

private:
  void declareScalar() {
    fillAll(code, "$S", "scalar@");
    if (random.percent(50)) {
      code = join({"$T scalar@ = 7;\n", code, "$P(scalar@);\n"});
    } else {
      globals += random.oneOf({"", "", "static ", "static ", "__thread "}) + "$T scalar@ = 7;\n";
      after += "$P(scalar@);\n";
    }
  }

  void declareScratch() {
    const unsigned storage = random.below(3);
    fillAll(code, "$A", storage == 0 ? "c" : "scratch@");
    if (storage == 1) {
      code = join({"$T scratch@[64];\nmemcpy(scratch@, c, sizeof scratch@);\n", code,
                   random.percent(70) ? "show_array(scratch@, 64);\n" : ""});
    } else if (storage == 2) {
      globals += random.oneOf({"", "static "}) + "$T scratch@[64];\n";
      after += "show_array(scratch@, 64);\n";
    }
  }

  const Shape &shape;
  Random &random;
  std::string globals = join({shape.globals, "\n"});
  std::string code = join({shape.code, "\n"});
  std::string after = join({shape.after, "\n"});
};

} // namespace

Nest makeNest(const Shape &shape, unsigned number, Random &random) {
  const std::string suffix = "_" + std::to_string(number);
  const std::string type = elementType(shape, random);
  const std::string boundType = random.oneOf({"int", "int", "long"});
  const std::string unsignedType = random.oneOf({"u8", "u16", "u32", "u64"});
  const bool isReal = type == "float" || type == "double";
  const auto filled = [&](std::string text) {
    fillFreshHoles(text, random);
    fillAll(text, "$KIND", isReal ? "REALS" : type.starts_with("loose") ? "LOOSE" : "INTEGERS");
    fillAll(text, "$P", isReal ? "show_real" : "show");
    fillAll(text, "$T", type);
    fillAll(text, "$I", boundType);
    fillAll(text, "$U", unsignedType);
    fillAll(text, "@", suffix);
    return text;
  };

  Draft draft(shape, random);
  const std::string name = shape.name + suffix;
  const std::string functions = filled(draft.functions(name));
  return {.name = name,
          .globals = filled(draft.declarations()),
          .functions = functions,
          .calleeName = *shape.callee.body != '\0' ? "callee" + suffix : "",
          .calleeSignature = filled(shape.callee.signature),
          .calleeBody = filled(shape.callee.body),
          .calleeSideEffect = filled(shape.callee.sideEffect)};
}

} // namespace parloom::generator
