#include "toolchain/nests/planning/dependences.h"
#include "toolchain/nests/text/parts.h"

namespace parloom::nests {
namespace {

/// What the parameters' types, and the test that they fit, guarantee.
isl::set rangesOfParameters(const Nest &nest) {
  constexpr std::int64_t largestFitting = 1'000'000'000'000;
  const Algebra &algebra = nest.algebra;
  isl::set ranges = algebra.always();
  for (const Parameter &parameter : algebra.parameters()) {
    const Variable *variable = parameter.variable;
    const unsigned bits = variable != nullptr ? nest.ast.getIntWidth(variable->type) : 64;
    const bool isSigned = variable == nullptr || variable->type->isSignedIntegerOrEnumerationType();
    const std::int64_t end =
        bits >= 64 ? largestFitting + 1 : std::int64_t{1} << (isSigned ? bits - 1 : bits);
    const isl::pw_aff value = algebra.parameter(parameter.name);
    if (variable == nullptr || !variable->isWritten)
      ranges = ranges.intersect(value.lt_set(algebra.constant(end)))
                   .intersect(value.ge_set(algebra.constant(isSigned ? -end : 0)));
  }
  return ranges;
}

std::string flagsOf(const Layout &layout, const Array &array) {
  const auto anyPhase = [&](auto Phase::*arrays) {
    return llvm::any_of(layout.phases,
                        [&](const Phase &phase) { return (phase.*arrays).contains(&array); });
  };
  const bool isWritten = llvm::any_of(
      layout.nest.uses, [&](const Use &use) { return use.array == &array && use.writes; });
  std::vector<const char *> flags;
  for (const auto &[isSet, flag] : {std::pair(isWritten, "PARLOOM_WRITTEN"),
                                    {array.hasRows, "PARLOOM_ROWS"},
                                    {array.isNarrow, "PARLOOM_NARROW"},
                                    {anyPhase(&Phase::mayReadBeyond), "PARLOOM_MAY_READ"},
                                    {anyPhase(&Phase::mayWriteBeyond), "PARLOOM_MAY_WRITE"}})
    if (isSet)
      flags.push_back(flag);
  return flags.empty() ? "0" : fmt::format("{}", fmt::join(flags, " | "));
}

/// In bytes, for each dimension.
std::vector<std::string> stridesOf(const Layout &layout, const Array &array, std::int64_t size,
                                   SetText &sets) {
  std::vector<std::string> strides{std::to_string(size)};
  const std::vector<Layout::Extent> extents = layout.extentsOf(*array.variable);
  for (const auto &[constant, field] : llvm::reverse(extents))
    strides.insert(strides.begin(),
                   fmt::format("{} * {}", strides.front(),
                               field.empty() ? constant + "L" : layout.v + "->" + field));
  for (const isl::pw_aff &stride : llvm::reverse(array.strides))
    strides.insert(strides.begin(), sets.value(stride.scale(size), layout.nest.algebra.always()));
  if (array.hasRows)
    strides.insert(strides.begin(), "0");
  if (array.hasMembers())
    strides.emplace_back("1");
  return strides;
}

/// Writes `call` with the box around the elements, or with an empty one.
void writeWithBox(const isl::set &elements, std::size_t dimensions, SetText &sets,
                  const isl::set &context, Code &code,
                  const std::function<std::string(const Box &)> &call) {
  const std::string test = elements.is_null() ? "0" : sets.condition(elements.params(), context);
  if (test != "0")
    code.line("{}{};", test == "1" ? "" : "if (" + test + ")\n  ",
              call(sets.boxAround(elements, context)));
  if (test != "1")
    code.line("{}{};", test == "0" ? "" : "else\n  ", call(Box(dimensions, {"0", "-1"})));
}

void writeArray(const Layout &layout, const Array &array, SetText &sets, Code &code) {
  const Nest &nest = layout.nest;
  const Variable &variable = *array.variable;
  const std::int64_t size = nest.ast.getTypeSizeInChars(array.element).getQuantity();
  const std::vector<std::string> strides = stridesOf(layout, array, size, sets);
  const std::string address = layout.copyOf(variable);
  if (array.hasRows)
    writeWithBox(allElementsOf(nest, array, true), 1, sets, nest.algebra.always(), code,
                 [&](const Box &box) {
                   return fmt::format("parloom_mpi_table({}, {}, {}, {})", array.group, address,
                                      box[0].first, box[0].second);
                 });
  writeWithBox(allElementsOf(nest, array, false), strides.size(), sets, nest.algebra.always(), code,
               [&](const Box &box) {
                 std::vector<std::string> shape;
                 for (const auto [stride, bounds] : llvm::zip_equal(strides, box))
                   shape.insert(shape.end(), {stride, bounds.first, bounds.second});
                 return fmt::format(
                     "parloom_mpi_array({}, {}, {}, {}, {}, {}, {},\n      (const long[]){{{}}})",
                     array.number, array.group, address,
                     variable.type->isArrayType()
                         ? layout.v + "->" + layout.fresh(variable.field + "_size")
                         : "0",
                     flagsOf(layout, array), array.hasMembers() ? 1 : size, strides.size(),
                     fmt::join(shape, ", "));
               });
}

} // namespace

std::string purityTestOf(const std::string &function) {
  return fmt::format("{0} && {0}((void (*)(void)){1})", purityMarkOf(function), function);
}

std::string ownnessTestOf(const std::string &function) {
  return fmt::format("parloom_mpi_is_own({})", quoted(function));
}

void writeAdmission(const Layout &layout, Code &code) {
  const Nest &nest = layout.nest;
  SetText sets = layout.sets();
  Code body;
  const auto refuseIf = [&](const std::string &test, const std::string &reason) {
    body.line("if ({})", test);
    body.line("  return {};", quoted(reason));
  };
  for (const Parameter &parameter : nest.algebra.parameters()) {
    std::vector<std::string> factors;
    factors.reserve(parameter.factors.size() + 1);
    for (const isl::pw_aff &factor : parameter.factors)
      factors.push_back(sets.value(factor, nest.algebra.always()));
    if (const Variable *variable = parameter.variable;
        variable != nullptr && !variable->isWritten && nest.ast.getIntWidth(variable->type) >= 64)
      factors.push_back(layout.copyOf(*variable));
    if (!factors.empty())
      refuseIf(fmt::format("!parloom_fits((double)({}))", fmt::join(factors, ") * (")),
               "a bound or a subscript is too large");
  }
  if (const std::string test = sets.condition(nest.violations, rangesOfParameters(nest));
      test != "0")
    refuseIf(test, "a counter or a subscript would wrap around");
  for (const auto &[name, function] : nest.externals) {
    code.line("__attribute__((weak)) int {}(void (*)(void));", purityMarkOf(name));
    refuseIf("!(" + purityTestOf(name) + ")",
             fmt::format("the '{}' that is linked is not known to be pure", name));
  }
  for (const std::string &name : nest.libraryCalls)
    refuseIf(ownnessTestOf(name), fmt::format("the program has a '{}' of its own", name));
  for (const Array &array : nest.arrays)
    writeArray(layout, array, sets, body);
  body.line("return 0;");
  code.comment("All that the nest may touch: for each dimension its stride, and its lowest and "
               "highest subscript.");
  layout.define(
      code,
      fmt::format("static const char *{}(const void *{})", layout.global("admit"), layout.untyped),
      sets, body);
}

} // namespace parloom::nests
