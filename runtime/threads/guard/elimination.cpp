// Fourier-Motzkin elimination, rounding each constraint to the integers. It looks only for a
// contradiction, so a constraint that overflows or finds no room can simply be left out.
#include "runtime/threads/guard/equations.h"

#include <cstdlib>

namespace parloom::threads::guard {
namespace {

constexpr int mostVariables = 16;
constexpr int mostConstraints = 64;

/// Says that the constant plus the multiples of the variables is zero, or at least zero.
struct Constraint {
  Int factors[mostVariables];
  Int constant;
  bool isEquality;
};

class System {
public:
  /// Requires `sign * (form - bound)` to be at least zero.
  void require(const Form &form, Int sign, Int bound, bool isEquality = false) {
    Constraint constraint{{}, 0, isEquality};
    if (!form.isKnown || !addProduct(constraint.constant, form.constant, sign) ||
        !addProduct(constraint.constant, bound, -sign))
      return;
    for (const Form::Part &part : form.parts()) {
      const int column = std::find(variables, variables + width, part.variable) - variables;
      if (column == mostVariables)
        return;
      if (column == width)
        variables[width++] = part.variable;
      constraint.factors[column] = sign * part.factor;
    }
    insert(constraint);
  }

  /// Adds what is known of each variable so far, and of those that this brings in.
  void requireBounds(const Formulas &formulas) {
    for (int column = 0; column < width; ++column) {
      const Variable &variable = formulas.variable(variables[column]);
      const Form self = Form::ofVariable(variables[column]);
      const int side = variables[column] & 1;
      if (variable.range.low != noFloor)
        require(self, 1, variable.range.low);
      if (variable.kind == abi::Term::Counter)
        require(self.minus(variable.left, side), -1, 0);
      else if (variable.range.high != noCeiling)
        require(self, -1, variable.range.high);
      if (variable.kind == abi::Term::Min || variable.kind == abi::Term::Max)
        for (const Form *operand : {&variable.left, &variable.right})
          require(self.minus(*operand, side), variable.kind == abi::Term::Min ? -1 : 1, 0);
      if (variable.kind == abi::Term::Divide && variable.divisor) {
        Form multiple;
        multiple.addForm(self, variable.divisor);
        require(multiple.minus(variable.left, side), 1, variable.slack.low);
        require(multiple.minus(variable.left, side), -1, variable.slack.high);
      }
    }
  }

  bool findContradiction() {
    while (!isContradictory && count > 0)
      eliminate(chooseColumn());
    return isContradictory;
  }

private:
  void insert(Constraint constraint) {
    Int common = 0;
    for (int column = 0; column < width && common != 1; ++column)
      common = std::gcd(common, constraint.factors[column]);
    if (common == 0) {
      isContradictory |= constraint.isEquality ? constraint.constant != 0 : constraint.constant < 0;
      return;
    }
    if (common > 1) {
      isContradictory |= constraint.isEquality && constraint.constant % common != 0;
      for (int column = 0; column < width; ++column)
        constraint.factors[column] /= common;
      constraint.constant = floorDivide(constraint.constant, common);
    }
    for (Constraint &known : std::span(constraints, count))
      if (!known.isEquality && !constraint.isEquality &&
          std::equal(known.factors, known.factors + width, constraint.factors,
                     [](Int x, Int y) { return x == y; })) {
        known.constant = std::min(known.constant, constraint.constant);
        return;
      }
    if (count < mostConstraints)
      constraints[count++] = constraint;
  }

  /// Prefers a variable that an equality gives exactly, then one that makes few constraints.
  [[nodiscard]] int chooseColumn() const {
    int best = 0, leastCost = INT32_MAX;
    for (int column = 0; column < width; ++column) {
      int below = 0, above = 0, cost = INT32_MAX;
      for (const Constraint &constraint : std::span(constraints, count)) {
        const Int factor = constraint.factors[column];
        below += factor > 0, above += factor < 0;
        if (constraint.isEquality && factor != 0)
          cost = std::min(cost, std::abs(factor) == 1 ? -2 : -1);
      }
      if (cost = std::min(cost, below * above); below + above > 0 && cost < leastCost)
        best = column, leastCost = cost;
    }
    return best;
  }

  /// Cancels a column. `second` is an equality, or its factor there has the opposite sign.
  void combine(const Constraint &first, const Constraint &second, int cancelled) {
    const Int firstScale = std::abs(second.factors[cancelled]);
    const Int secondScale = first.factors[cancelled] * (second.factors[cancelled] < 0 ? 1 : -1);
    const auto mix = [&](Int &sum, Int x, Int y) {
      return addProduct(sum, x, firstScale) && addProduct(sum, y, secondScale) && sum != INT64_MIN;
    };
    Constraint sum{{}, 0, first.isEquality};
    for (int column = 0; column < width; ++column)
      if (!mix(sum.factors[column], first.factors[column], second.factors[column]))
        return;
    if (mix(sum.constant, first.constant, second.constant))
      insert(sum);
  }

  void eliminate(int column) {
    Constraint storage[mostConstraints];
    int takenCount = 0;
    for (int index = count; index-- > 0;)
      if (constraints[index].factors[column] != 0) {
        storage[takenCount++] = constraints[index];
        constraints[index] = constraints[--count];
      }
    const std::span taken(storage, takenCount);
    const Constraint *equality = nullptr;
    for (const Constraint &constraint : taken)
      if (constraint.isEquality && (!equality || std::abs(constraint.factors[column]) == 1))
        equality = &constraint;
    for (const Constraint &first : taken) {
      if (equality)
        combine(first, *equality, column);
      else if (first.factors[column] > 0)
        for (const Constraint &second : taken)
          if (second.factors[column] < 0)
            combine(first, second, column);
    }
  }

  VariableId variables[mostVariables];
  int width = 0;
  Constraint constraints[mostConstraints];
  int count = 0;
  bool isContradictory = false;
};

} // namespace

bool refuteByElimination(const Formulas &formulas, const Equations &equations, Order order) {
  System system;
  for (const auto &[form, allowed] : equations.all()) {
    system.require(form, 1, allowed.low, allowed.low == allowed.high);
    if (allowed.low != allowed.high)
      system.require(form, -1, allowed.high);
  }
  if (order == Order::FirstIsEarlier)
    system.require(Form::ofVariable(iterationId + 1).minus(Form::ofVariable(iterationId)), 1, 1);
  system.requireBounds(formulas);
  return system.findContradiction();
}

} // namespace parloom::threads::guard
