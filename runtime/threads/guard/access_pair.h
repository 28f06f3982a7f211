// The tests for whether two accesses share a byte.
#pragma once

#include "runtime/threads/guard/equations.h"

namespace parloom::threads::guard {

/// Each test returns true only if it has shown that they share none.
class AccessPair {
public:
  /// With `sparesOwnIteration`, they may share bytes within an iteration.
  AccessPair(Formulas &formulas, std::uint64_t first, std::uint64_t second, bool sparesOwnIteration)
      : formulas(formulas), first(formulas.bytesOf(first)), second(formulas.bytesOf(second)),
        sparesOwnIteration(sparesOwnIteration) {}

  [[nodiscard]] bool needsInspection() const {
    return first.needsInspection || second.needsInspection;
  }

  [[nodiscard]] bool areApartByFormulas(Effort effort) const;
  bool areApartByTable();
  bool areApartBySpans();

private:
  /// Addresses that fit an Int are equal in the machine only if they are equal as integers.
  [[nodiscard]] bool areBounded() const {
    return first.hull.isBounded() && second.hull.isBounded();
  }
  /// The differences between the addresses at which the accesses meet.
  [[nodiscard]] Range meetingDistances() const { return {1 - first.width, second.width - 1}; }
  bool refuteInAnyOrder(Equations &equations, Effort effort) const;
  bool areApartByTable(Form::Part firstLoad, Form::Part secondLoad);
  [[nodiscard]] bool meetOnlyIfEqual(const Form &difference, const Form &loadDifference) const;

  Formulas &formulas;
  Bytes &first;
  Bytes &second;
  bool sparesOwnIteration;
  /// The iterations' own entries of a table repeat, so that listing spans would be wasted.
  bool hasRepeats = false;
};

} // namespace parloom::threads::guard
