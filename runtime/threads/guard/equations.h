// Shows that the variables of two accesses cannot make them meet.
#pragma once

#include "runtime/threads/guard/formulas.h"

namespace parloom::threads::guard {

/// Says that `form` takes a value from `allowed.low` to `allowed.high`. Both ends are just numbers.
struct Equation {
  Form form;
  Range allowed;
};

struct Equations {
  static constexpr int capacity = 6;

  Equation storage[capacity];
  int count = 0;

  void add(const Form &form, Range allowed) {
    storage[count].form = form;
    storage[count++].allowed = allowed;
  }
  [[nodiscard]] std::span<const Equation> all() const { return {storage, storage + count}; }
};

/// Thorough goes on to Fourier-Motzkin elimination, which takes microseconds.
enum class Effort : std::uint8_t { Quick, Thorough };

/// Returns true only if no values of the variables satisfy all equations. May rewrite those.
bool refute(const Formulas &formulas, Equations &equations, Order order, Effort effort);
/// The same, by elimination alone.
bool refuteByElimination(const Formulas &formulas, const Equations &equations, Order order);

} // namespace parloom::threads::guard
