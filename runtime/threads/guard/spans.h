// Lists the values of a form piece by piece, where one range for all of them says too little.
#pragma once

#include "runtime/threads/guard/form.h"

namespace parloom::threads::guard {

class Formulas;
struct Bytes;

inline constexpr Int anyIteration = -1;

/// From `low` to `high` inclusive, and never empty.
struct Interval {
  Int low;
  Int high;
  /// The only iteration that has these values, or anyIteration.
  Int iteration;
};

struct Spans {
  Interval *first = nullptr;
  std::uint64_t count = 0;
  /// Only every so many values occur in a span, starting with `low`.
  Int step = 1;
  bool isKnown = false;

  [[nodiscard]] Interval *begin() const { return first; }
  [[nodiscard]] Interval *end() const { return first + count; }
  [[nodiscard]] Range hull() const {
    Range all = emptyRange;
    for (const Interval &span : *this)
      all = all | Range{span.low, span.high};
    return all;
  }
  /// The number of values, or UINT64_MAX if they are past counting.
  [[nodiscard]] std::uint64_t countValues() const;
};

/// Far tighter than Formulas::rangeOf for a difference of pointers, such as the size of a row.
Range inspectRange(Formulas &formulas, const Form &form);
/// The addresses that a load may read.
Spans listPlaces(Formulas &formulas, const Form &address);
/// The bytes that an access may touch.
const Spans &listBytes(Formulas &formulas, Bytes &bytes);
/// The same, in ascending order of `low`.
const Spans &sortBytes(Formulas &formulas, Bytes &bytes);
/// Whether two sorted lists share a value. With `sparesOwnIteration`, they may within an iteration.
bool overlap(const Spans &first, const Spans &second, bool sparesOwnIteration);

} // namespace parloom::threads::guard
