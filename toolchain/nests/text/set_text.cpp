#include "toolchain/nests/text/set_text.h"

#include "toolchain/nests/planning/boxes.h"

#include <isl/ast.h>

namespace parloom::nests {
namespace {

constexpr int mostParts = 48;

struct Operator {
  const char *spelling;
  int precedence;
};

constexpr int tightest = 9;

Operator operatorOf(isl_ast_expr_op_type type) {
  static const std::map<isl_ast_expr_op_type, Operator> operators{
      {isl_ast_expr_op_or, {"||", 1}},
      {isl_ast_expr_op_or_else, {"||", 1}},
      {isl_ast_expr_op_and, {"&&", 2}},
      {isl_ast_expr_op_and_then, {"&&", 2}},
      {isl_ast_expr_op_eq, {"==", 3}},
      {isl_ast_expr_op_le, {"<=", 4}},
      {isl_ast_expr_op_lt, {"<", 4}},
      {isl_ast_expr_op_ge, {">=", 4}},
      {isl_ast_expr_op_gt, {">", 4}},
      {isl_ast_expr_op_add, {"+", 5}},
      {isl_ast_expr_op_sub, {"-", 5}},
      {isl_ast_expr_op_mul, {"*", 6}},
      {isl_ast_expr_op_div, {"/", 6}},
      {isl_ast_expr_op_pdiv_q, {"/", 6}},
      {isl_ast_expr_op_pdiv_r, {"%", 6}},
      {isl_ast_expr_op_zdiv_r, {"%", 6}},
      {isl_ast_expr_op_minus, {"-", 7}},
      {isl_ast_expr_op_min, {"parloom_min", tightest}},
      {isl_ast_expr_op_max, {"parloom_max", tightest}},
      {isl_ast_expr_op_fdiv_q, {"parloom_floor", tightest}}};
  return operators.contains(type) ? operators.at(type) : Operator{"?", 0};
}

isl::ast_build buildFor(const isl::set &context, const isl::space &space) {
  return isl::ast_build::from_context(context.align_params(space).coalesce());
}

} // namespace

std::string SetText::nameOf(const std::string &name) {
  named.insert(name);
  const auto &all = nest.algebra.parameters();
  const auto parameter = std::ranges::find(all, name, &Parameter::name);
  if ((!isInPlace && !usesPaths) || parameter == all.end())
    return name;
  if (const Variable *variable = parameter->variable; variable != nullptr && usesPaths)
    return (variable->type->isUnsignedIntegerType() ? "(long)" : "") + variable->path;
  if (parameter->variable != nullptr)
    return "(long)" + (parameter->variable == ownCounter ? ownCounter->name : copies + name);
  std::vector<std::string> factors;
  factors.reserve(parameter->factors.size());
  for (const isl::pw_aff &factor : parameter->factors)
    factors.push_back(value(factor, nest.algebra.always()));
  return fmt::format("(({}))", fmt::join(factors, ") * ("));
}

std::string SetText::print(const isl::ast_expr &expression, int outerPrecedence) {
  isl_ast_expr *raw = expression.get();
  const isl_ast_expr_type kind = isl_ast_expr_get_type(raw);
  if (kind == isl_ast_expr_id)
    return nameOf(expression.id().name());
  if (kind == isl_ast_expr_int)
    return expression.to_C_str();
  if (kind != isl_ast_expr_op)
    holds(isl::boolean());
  const auto [spelling, precedence] = operatorOf(isl_ast_expr_op_get_type(raw));
  const int count = isl_ast_expr_op_get_n_arg(raw);
  const auto operand = [&](int number, int tightness) {
    return print(expression.op_arg(number), tightness);
  };
  std::string text;
  if (precedence == tightest) {
    text = operand(0, 0);
    for (int number = 1; number < count; ++number)
      text = fmt::format("{}({}, {})", spelling, text, operand(number, 0));
  } else if (count == 1) {
    text = "-" + operand(0, tightest);
  } else if (count == 2) {
    // Compilers ask for parentheses around && within ||.
    text = fmt::format("{} {} {}", operand(0, precedence == 1 ? 3 : precedence), spelling,
                       operand(1, precedence == 1 ? 3 : precedence + 1));
  } else {
    text = fmt::format("{} ? {} : {}", operand(0, 1), operand(1, 1), operand(2, 0));
  }
  return precedence < outerPrecedence ? "(" + text + ")" : text;
}

std::string SetText::value(const isl::pw_aff &value, const isl::set &context) {
  const isl::pw_aff simple = value.intersect_params(context).coalesce();
  if (holds(simple.domain().is_empty()))
    return "0";
  const isl::ast_build build = buildFor(simple.domain(), simple.space());
  return print(build.expr_from(isl::manage(isl_pw_aff_align_params(
                   simple.copy(), isl_ast_build_get_schedule_space(build.get())))),
               1);
}

std::string SetText::condition(const isl::set &values, const isl::set &context) {
  const isl::set simple =
      isl::manage(isl_set_compute_divs(values.gist(context).coalesce().release()));
  if (holds(context.is_subset(values)) || holds(context.intersect(values).is_empty()))
    return holds(context.is_subset(values)) ? "1" : "0";
  return print(buildFor(nest.algebra.always(), simple.space()).expr_from(simple), 0);
}

std::string SetText::valueInPlace(const isl::pw_aff &given, const isl::set &context,
                                  const Variable *own) {
  isInPlace = true;
  ownCounter = own;
  std::string text = value(given, context);
  isInPlace = false;
  return text;
}

Box SetText::boxAround(const isl::set &elements, const isl::set &context) {
  Box box;
  const auto dimensions = static_cast<int>(elements.tuple_dim().release());
  box.reserve(dimensions);
  for (int dimension = 0; dimension < dimensions; ++dimension)
    box.emplace_back(value(elements.dim_min(dimension), context),
                     value(elements.dim_max(dimension), context));
  return box;
}

void SetText::scan(const isl::set &elements, const isl::set &context, Code &code,
                   const std::function<void(const Box &)> &visit) {
  std::vector<isl::set> parts;
  holds(elements.is_empty());
  isl::manage(isl_set_compute_divs(elements.copy()))
      .coalesce()
      .foreach_basic_set([&](const isl::basic_set &part) {
        parts.emplace_back(part);
        return isl::stat::ok();
      });
  if (parts.size() > mostParts)
    holds(isl::boolean());
  for (const isl::set &part : parts)
    scanPart(part, context, {}, code, visit);
}

void SetText::scanPart(const isl::set &elements, const isl::set &context, Box outer, Code &code,
                       const std::function<void(const Box &)> &visit) {
  const std::string test = condition(elements.params(), context);
  if (test == "0")
    return;
  if (test != "1")
    code.open("if (" + test + ")");
  const isl::set inside = context.intersect(elements.params());
  if (isBox(elements, nest.algebra)) {
    llvm::append_range(outer, boxAround(elements, inside));
    visit(outer);
  } else {
    std::string row = fmt::format("d{}", outer.size());
    while (!nest.variables.isFree(row))
      row += '_';
    const isl::pw_aff first = elements.dim_min(0);
    const isl::pw_aff last = elements.dim_max(0);
    code.open(fmt::format("for (long {0} = {1}; {0} <= {2}; {0}++)", row, value(first, inside),
                          value(last, inside)));
    const isl::pw_aff counter = nest.algebra.parameter(row);
    const isl::set one =
        isl::manage(isl_set_add_dims(isl_set_from_pw_aff(counter.copy()), isl_dim_set,
                                     isl_set_dim(elements.get(), isl_dim_set) - 1));
    outer.emplace_back(row, row);
    scanPart(elements.intersect(one).project_out(isl::dim::set, 0, 1),
             inside.intersect(counter.ge_set(first)).intersect(counter.le_set(last)), outer, code,
             visit);
    code.close();
  }
  if (test != "1")
    code.close();
}

std::vector<const Parameter *> SetText::parameters() {
  std::vector<const Parameter *> used;
  for (const Parameter &parameter : llvm::reverse(nest.algebra.parameters()))
    if (named.contains(parameter.name)) {
      for (const isl::pw_aff &factor : parameter.factors)
        value(factor, nest.algebra.always());
      used.insert(used.begin(), &parameter);
    }
  return used;
}

void SetText::declare(Code &code, const std::set<const Variable *> &copied) {
  for (const Parameter *parameter : parameters()) {
    std::vector<std::string> factors;
    factors.reserve(parameter->factors.size() + 1);
    for (const isl::pw_aff &factor : parameter->factors)
      factors.push_back(value(factor, nest.algebra.always()));
    if (copied.contains(parameter->variable))
      code.line("const long {} = {}{};", parameter->name, copies, parameter->name);
    else if (parameter->variable == nullptr)
      code.line("const long {} = ({});", parameter->name, fmt::join(factors, ") * ("));
  }
}

} // namespace parloom::nests
