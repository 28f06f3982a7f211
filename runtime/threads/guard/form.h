// A constant plus multiples of variables.
#pragma once

#include "runtime/threads/guard/range.h"

#include <numeric>
#include <span>

namespace parloom::threads::guard {

/// Twice the number of the term that a variable stands for, plus its side. Side 1 is the variable's
/// copy in the second access of a pair.
using VariableId = int;

inline constexpr VariableId iterationId = 0;

struct Form {
  struct Part {
    VariableId variable;
    /// Neither 0 nor INT64_MIN.
    Int factor;

    bool operator==(const Part &) const = default;
  };

  Int constant = 0;
  int count = 0;
  /// False once a number has overflowed or a part has not fitted. The value may then be anything.
  bool isKnown = true;
  /// In ascending order of their variables.
  Part storage[12];

  Form() : Form(0) {}
  explicit Form(Int value) : constant(value) {}
  // Most forms have a part or two, so copying the rest would be most of the guard's work.
  Form(const Form &other) { *this = other; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
  Form &operator=(const Form &other) {
    constant = other.constant, count = other.count, isKnown = other.isKnown;
    __builtin_memmove(storage, other.storage, 3 * sizeof(Part));
    for (int index = 3; index < count; ++index)
      storage[index] = other.storage[index];
    return *this;
  }

  static Form unknown() {
    Form form;
    form.isKnown = false;
    return form;
  }
  static Form ofVariable(VariableId variable) {
    Form form;
    form.storage[form.count++] = {variable, 1};
    return form;
  }

  [[nodiscard]] std::span<const Part> parts() const { return {storage, storage + count}; }
  [[nodiscard]] bool isConstant() const { return isKnown && count == 0; }
  /// The greatest common divisor of the factors, or 0 without any.
  [[nodiscard]] Int commonFactor() const {
    Int common = 0;
    for (const Part &part : parts())
      common = std::gcd(common, part.factor);
    return common;
  }

  Part takeInnermost() { return storage[--count]; }

  void addConstant(Int value, Int scale = 1) { isKnown &= addProduct(constant, value, scale); }

  void addVariable(VariableId variable, Int factor) {
    int place = count;
    while (place > 0 && storage[place - 1].variable > variable)
      --place;
    if (place > 0 && storage[place - 1].variable == variable) {
      Int sum = storage[place - 1].factor;
      if (!add(sum, factor) || sum == INT64_MIN)
        isKnown = false;
      else if (sum != 0)
        storage[place - 1].factor = sum;
      else
        std::copy(storage + place, storage + count--, storage + place - 1);
    } else if (factor == INT64_MIN || count == std::ssize(storage)) {
      isKnown = false;
    } else if (factor != 0) {
      std::copy_backward(storage + place, storage + count, storage + count + 1);
      storage[place] = {variable, factor};
      ++count;
    }
  }

  /// Adds `scale` times another form. If `side` is 1, each of its variables changes sides.
  void addForm(const Form &other, Int scale = 1, int side = 0) {
    isKnown &= other.isKnown;
    addConstant(other.constant, scale);
    for (const Part &part : other.parts()) {
      Int factor = 0;
      isKnown &= addProduct(factor, part.factor, scale);
      addVariable(part.variable ^ side, factor);
    }
  }

  [[nodiscard]] Form minus(const Form &other, int side = 0) const {
    Form difference = *this;
    difference.addForm(other, -1, side);
    return difference;
  }
};

} // namespace parloom::threads::guard
