#include "runtime/threads/guard/walk.h"

namespace parloom::threads::guard {

using abi::Term;

namespace {

bool apply(const Variable &variable, Int &left, Int right) {
  switch (variable.kind) {
  case Term::Multiply:
    return !__builtin_mul_overflow(left, right, &left);
  case Term::Signed:
  case Term::Unsigned:
    return variable.type.wrap(left);
  case Term::Min:
    left = std::min(left, right);
    return true;
  case Term::Max:
    left = std::max(left, right);
    return true;
  case Term::Divide:
  case Term::Remainder:
    if (right == 0 || left == INT64_MIN)
      return false;
    left = variable.kind == Term::Divide ? left / right : left % right;
    return true;
  default:
    return false;
  }
}

} // namespace

Walk::Walk(Formulas &formulas, const Form &form, const Spans &values)
    : formulas(formulas), pivotForm(form), pivotValues(values),
      states(formulas.entry.scratch.allocate<State>(formulas.variableCount())) {
  if (states)
    std::fill_n(states, formulas.variableCount(), State{});
}

Walk::Walk(Formulas &formulas, VariableId variable) : Walk(formulas, Form(), {}) {
  const Range range = formulas.variable(variable).range;
  pivotVariable = variable;
  wholeRange = {range.low, range.high, anyIteration};
  pivotValues = {&wholeRange, range.isEmpty() ? 0U : 1U, 1, range.isBounded()};
}

bool Walk::decides(VariableId id) {
  if (id == pivotVariable || !states)
    return id == pivotVariable;
  State &state = states[id / 2];
  if (!state.isClassified) {
    state.isClassified = true;
    const Variable &variable = formulas.variable(id);
    if (variable.kind != Term::Iteration && variable.kind != Term::Counter &&
        variable.kind != Term::Between && decides(variable.left) && decides(variable.right))
      state.column = formulas.entry.scratch.allocate<Int>(columnHeight);
  }
  return state.column != nullptr;
}

Form Walk::undecidedPart(const Form &form) {
  Form rest;
  for (const Form::Part &part : form.parts())
    if (!decides(part.variable))
      rest.addVariable(part.variable, part.factor);
  return rest;
}

bool Walk::decides(const Form &form) {
  const Form rest = undecidedPart(form);
  return form.isKnown && (rest.count == 0 || std::ranges::equal(rest.parts(), pivotForm.parts()));
}

bool Walk::addColumn(Int *sums, const Int *values, Int factor) const {
  for (int row = 0, rows = height; row < rows; ++row)
    if (!addProduct(sums[row], values[row], factor))
      return false;
  return true;
}

bool Walk::addVariable(Int *sums, Form::Part part) {
  if (part.variable == pivotVariable)
    return addColumn(sums, pivots, part.factor);
  State &state = states[part.variable / 2];
  if (state.round != round && !evaluate(formulas.variable(part.variable), state.column))
    return false;
  state.round = round;
  return addColumn(sums, state.column, part.factor);
}

bool Walk::addDecidedPart(Int *sums, const Form &form) {
  return std::ranges::all_of(form.parts(), [&](Form::Part part) {
    return !decides(part.variable) || addVariable(sums, part);
  });
}

bool Walk::evaluate(const Form &form, Int *values) {
  const bool hasPivotForm = undecidedPart(form).count > 0;
  Int constant = form.constant;
  if (hasPivotForm && !subtract(constant, pivotForm.constant))
    return false;
  std::fill_n(values, height, constant);
  return (!hasPivotForm || addColumn(values, pivots, 1)) && addDecidedPart(values, form);
}

bool Walk::evaluate(const Variable &variable, Int *values) {
  if (!evaluate(variable.left, values))
    return false;
  if (variable.kind == Term::Load)
    return formulas.entry.inspector.load({values, values + height}, variable.type);
  Column right;
  if (!evaluate(variable.right, right))
    return false;
  for (int row = 0; row < height; ++row)
    if (!apply(variable, values[row], right[row]))
      return false;
  return true;
}

bool Walk::bound(Form form, Direction direction, Int *bounds, int forks) {
  // Decided variables wait here, in case a bound of another variable cancels them.
  Form decided, other;
  while (form.isKnown && form.count > 0) {
    const Form::Part part = form.takeInnermost();
    if (decides(part.variable)) {
      decided.addVariable(part.variable, part.factor);
      continue;
    }
    const Fork fork = formulas.addBound(form, part, direction, forks > 0 ? &other : nullptr);
    if (fork == Fork::None)
      continue;
    Column second;
    const bool hasFirst = bound(form, direction, bounds, forks - 1);
    const bool hasSecond = bound(other, direction, hasFirst ? second : bounds, forks - 1);
    if (fork == Fork::Both ? !hasFirst && !hasSecond : !hasFirst || !hasSecond)
      return false;
    const bool takesLeast = (fork == Fork::Both) == (direction == Direction::Up);
    for (int row = 0; hasFirst && hasSecond && row < height; ++row)
      bounds[row] =
          takesLeast ? std::min(bounds[row], second[row]) : std::max(bounds[row], second[row]);
    return decided.isKnown && addDecidedPart(bounds, decided);
  }
  std::fill_n(bounds, height, form.constant);
  return form.isKnown && decided.isKnown && addDecidedPart(bounds, decided);
}

bool Walk::appendColumn(const Form &form, Spans &spans) {
  constexpr int mostForks = 3;
  ++round;
  Column lows, highs;
  if (!bound(form, Direction::Down, lows, mostForks) ||
      !bound(form, Direction::Up, highs, mostForks))
    return false;
  if (spans.step > 1) {
    Column origins;
    std::fill_n(origins, height, form.constant);
    if (!addDecidedPart(origins, form))
      return false;
    for (int row = 0; row < height; ++row)
      if (!alignUp(lows[row], origins[row], spans.step))
        return false;
  }
  Interval *next = spans.end();
  for (int row = 0, rows = height; row < rows; ++row) {
    *next = {lows[row], highs[row], iterations[row]};
    next += lows[row] <= highs[row];
  }
  spans.count = next - spans.first;
  height = 0;
  return true;
}

Spans Walk::list(const Form &form, Steps steps) {
  Spans spans{formulas.entry.scratch.allocate<Interval>(pivotValues.countValues()), 0, 1, true};
  if (!states || !spans.first || !form.isKnown)
    return {};
  if (steps == Steps::Kept)
    spans.step = std::max<Int>(undecidedPart(form).commonFactor(), 1);
  const Int step = pivotValues.step;
  for (const Interval span : pivotValues)
    for (std::uint64_t done = 0, count = distance(span.low, span.high) / step + 1; done < count;) {
      const int rows = std::min<std::uint64_t>(count - done, columnHeight - height);
      Int *newPivots = pivots + height;
      for (int row = 0; row < rows; ++row)
        newPivots[row] = static_cast<Int>(span.low + (done + row) * step);
      if (pivotVariable == iterationId)
        std::copy_n(newPivots, rows, iterations + height);
      else
        std::fill_n(iterations + height, rows, span.iteration);
      done += rows, height += rows;
      if (height == columnHeight && !appendColumn(form, spans))
        return {};
    }
  return height == 0 || appendColumn(form, spans) ? spans : Spans{};
}

} // namespace parloom::threads::guard
