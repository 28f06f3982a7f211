// Bounds a form once for each value of a pivot.
//
// In `val[ptr[t] + j]` with j < ptr[t + 1] - ptr[t], the pivot t decides both loads, so they can be
// worked out exactly. The other variables are replaced by their bounds as usual, which leaves the
// span from ptr[t] to ptr[t + 1] - 1. The work goes a column of pivots at a time, so that
// interpreting the forms costs next to nothing.
#pragma once

#include "runtime/threads/guard/formulas.h"

namespace parloom::threads::guard {

class Walk {
public:
  /// Whether the resulting spans have a step, which costs a division each.
  enum class Steps : std::uint8_t { Ignored, Kept };

  /// The pivot is a variable, and goes through its range.
  Walk(Formulas &formulas, VariableId variable);
  /// The pivot is a form, and goes through `values`.
  Walk(Formulas &formulas, const Form &form, const Spans &values);
  Walk(const Walk &) = delete;

  bool decides(VariableId id);
  Spans list(const Form &form, Steps steps);

private:
  static constexpr int columnHeight = 128;
  using Column = Int[columnHeight];

  struct State {
    bool isClassified;
    /// Null unless the pivot decides the variable.
    Int *column;
    std::uint64_t round;
  };

  Form undecidedPart(const Form &form);
  bool decides(const Form &form);
  // These return false on overflow, division by zero or an unreadable address.
  bool addColumn(Int *sums, const Int *values, Int factor) const;
  bool addVariable(Int *sums, Form::Part part);
  bool addDecidedPart(Int *sums, const Form &form);
  bool evaluate(const Form &form, Int *values);
  bool evaluate(const Variable &variable, Int *values);
  bool bound(Form form, Direction direction, Int *bounds, int forks);
  bool appendColumn(const Form &form, Spans &spans);

  Formulas &formulas;
  VariableId pivotVariable = -1;
  Form pivotForm;
  Interval wholeRange{};
  Spans pivotValues;
  State *states;

  std::uint64_t round = 0;
  int height = 0;
  Column pivots;
  Column iterations;
};

} // namespace parloom::threads::guard
