// Two accesses meet where the difference of their addresses is about zero. The range test asks
// whether the difference can get there at all. That settles rows, but not columns: in
// `a[j * n + t]`, the difference n * (j - j') + (t - t') takes both signs.
//
// So we split it by a stride S into S * rows + columns. Any split is valid, and a good one leaves
// `columns` a range narrower than S. Then `rows` has one possible value, or none as here, and one
// equation has become two simpler ones: the subscripts that the source had. What remains open, such
// as t = j' and j = t' with j > t and j' > t', goes to elimination.
#include "runtime/threads/guard/equations.h"

#include <cstdlib>

namespace parloom::threads::guard {
namespace {

/// Moves the constant across and divides by the common factor, which is the GCD test.
bool normalize(Equation &equation) {
  Form &form = equation.form;
  if (!form.isKnown || !subtract(equation.allowed.low, form.constant) ||
      !subtract(equation.allowed.high, form.constant))
    return false;
  form.constant = 0;
  if (const Int common = form.commonFactor(); common > 1) {
    for (int index = 0; index < form.count; ++index)
      form.storage[index].factor /= common;
    equation.allowed = divideInwards(equation.allowed, common);
  }
  return true;
}

struct Split {
  int equation = 0;
  Int stride = 0;
  Form rows, columns;
  Range possibleRows;

  [[nodiscard]] std::uint64_t countRows() const {
    if (!possibleRows.isBounded())
      return UINT64_MAX;
    return possibleRows.isEmpty() ? 0 : distance(possibleRows.low, possibleRows.high) + 1;
  }
};

/// A factor of S - 1 may be a step up a diagonal, or the width of a tile, so both are tried.
enum class Rounding : std::uint8_t { TowardsZero, Nearest };

/// Returns false if rounding to nearest made no difference.
bool divideFactors(const Form &form, Rounding rounding, Split &split) {
  bool isNew = rounding == Rounding::TowardsZero;
  for (const Form::Part &part : form.parts()) {
    Int quotient = part.factor / split.stride, rest = part.factor % split.stride;
    if (rounding == Rounding::Nearest && std::abs(rest) > split.stride / 2) {
      const Int sign = rest < 0 ? -1 : 1;
      quotient += sign, rest -= sign * split.stride;
      isNew = true;
    }
    split.rows.addVariable(part.variable, quotient);
    split.columns.addVariable(part.variable, rest);
  }
  return isNew;
}

/// Replaces `best` with any split of this equation that leaves fewer rows.
void findSplit(const Formulas &formulas, const Equation &equation, int index, Order order,
               Split &best) {
  for (Int ceiling = noCeiling; best.countRows() > 0;) {
    Int stride = 1;
    for (const Form::Part &part : equation.form.parts())
      if (std::abs(part.factor) < ceiling)
        stride = std::max(stride, std::abs(part.factor));
    if (stride == 1)
      return;
    ceiling = stride;
    for (const Rounding rounding : {Rounding::TowardsZero, Rounding::Nearest}) {
      Split split;
      split.equation = index, split.stride = stride;
      if (!divideFactors(equation.form, rounding, split))
        continue;
      const Range columns = formulas.rangeOf(split.columns, order);
      Range rest = equation.allowed;
      if (!columns.isBounded() || !subtract(rest.low, columns.high) ||
          !subtract(rest.high, columns.low))
        continue;
      split.possibleRows = divideInwards(rest, stride);
      if (split.countRows() > 1)
        split.possibleRows = split.possibleRows & formulas.rangeOf(split.rows, order);
      if (split.countRows() < best.countRows())
        best = split;
    }
  }
}

bool refuteEachRow(const Formulas &formulas, const Equations &equations, const Split &split,
                   Order order, Effort effort) {
  for (Int row = split.possibleRows.low; row <= split.possibleRows.high; ++row) {
    Equations simpler = equations;
    Equation &columns = simpler.storage[split.equation];
    columns.form = split.columns;
    simpler.add(split.rows, {row, row});
    if (!addProduct(columns.allowed.low, row, -split.stride) ||
        !addProduct(columns.allowed.high, row, -split.stride) ||
        !refute(formulas, simpler, order, effort))
      return false;
  }
  return true;
}

} // namespace

bool refute(const Formulas &formulas, Equations &equations, Order order, Effort effort) {
  for (const Equation &equation : equations.all())
    if ((formulas.rangeOf(equation.form, order) & equation.allowed).isEmpty())
      return true;
  Split best;
  for (int index = 0; index < equations.count; ++index) {
    Equation &equation = equations.storage[index];
    if (!normalize(equation))
      return false;
    if (equation.allowed.isEmpty())
      return true;
    findSplit(formulas, equation, index, order, best);
  }
  constexpr std::uint64_t mostRows = 3;
  if (best.countRows() == 0)
    return true;
  if (best.countRows() <= mostRows && equations.count < Equations::capacity)
    return refuteEachRow(formulas, equations, best, order, effort);
  return effort == Effort::Thorough && refuteByElimination(formulas, equations, order);
}

} // namespace parloom::threads::guard
