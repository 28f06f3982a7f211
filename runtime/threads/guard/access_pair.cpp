#include "runtime/threads/guard/access_pair.h"

#include <cstdlib>

namespace parloom::threads::guard {
namespace {

/// Finds one table that has the places of both loads, and not many more.
bool joinTables(const Variable &first, const Variable &second, Table &table) {
  if (first.places.count != 1 || second.places.count != 1 || first.type != second.type)
    return false;
  const Range one = first.places.hull(), other = second.places.hull(), both = one | other;
  if (both.low < 0 || (one & other).isEmpty())
    return false;
  const Int step = std::gcd(std::gcd(first.places.step, second.places.step), one.low - other.low);
  table = {both.low, both.high, step, first.type};
  return table.count() / 4 <= std::max(first.places.countValues(), second.places.countValues());
}

} // namespace

bool AccessPair::refuteInAnyOrder(Equations &equations, Effort effort) const {
  if (!sparesOwnIteration)
    return refute(formulas, equations, Order::Any, effort);
  // Where an access is paired with itself, the other order is the same question.
  if (&first != &second) {
    Equations mirrored;
    for (const Equation &equation : equations.all()) {
      Form form;
      form.addForm(equation.form, 1, 1);
      mirrored.add(form, equation.allowed);
    }
    if (!refute(formulas, mirrored, Order::FirstIsEarlier, effort))
      return false;
  }
  return refute(formulas, equations, Order::FirstIsEarlier, effort);
}

bool AccessPair::areApartByFormulas(Effort effort) const {
  if (first.isDead || second.isDead)
    return true;
  if (!areBounded())
    return false;
  if ((first.hull & second.hull).isEmpty())
    return true;
  Equations meeting;
  meeting.add(first.form.minus(second.form, 1), meetingDistances());
  return refuteInAnyOrder(meeting, effort);
}

bool AccessPair::meetOnlyIfEqual(const Form &difference, const Form &loadDifference) const {
  const Range spread = formulas.rangeOf(loadDifference);
  if (!spread.isBounded())
    return false;
  for (const Range unequal : {Range{spread.low, -1}, Range{1, spread.high}}) {
    Equations meeting;
    meeting.add(difference, meetingDistances());
    meeting.add(loadDifference, unequal);
    if (!refute(formulas, meeting, Order::Any, Effort::Thorough))
      return false;
  }
  return true;
}

// In `a[index[i]]` and `a[index[j]]`, or `rows[i][x]` and `rows[j][y]`, the accesses meet only if
// the two loaded values are close. If no two entries of the table are that close, they meet only
// where i = j and x = y, which is a question about formulas again.
bool AccessPair::areApartByTable(Form::Part firstLoad, Form::Part secondLoad) {
  const Variable &one = formulas.variable(firstLoad.variable);
  const Variable &other = formulas.variable(secondLoad.variable);
  Table table;
  if (one.kind != abi::Term::Load || other.kind != abi::Term::Load ||
      firstLoad.factor != secondLoad.factor || !joinTables(one, other, table))
    return false;
  const Form difference = first.form.minus(second.form, 1);
  const Form loadDifference =
      Form::ofVariable(firstLoad.variable).minus(Form::ofVariable(secondLoad.variable), 1);
  Form rest = difference;
  rest.addForm(loadDifference, -firstLoad.factor);

  const Range offsets = formulas.rangeOf(rest);
  Range close = meetingDistances();
  if (!offsets.isBounded() || offsets.isEmpty() || !subtract(close.low, offsets.high) ||
      !subtract(close.high, offsets.low) || !close.isBounded())
    return false;
  const Int gap = close.magnitude() / std::abs(firstLoad.factor);

  Equations atOneEntry;
  atOneEntry.add(one.left.minus(other.left, 1), {0, 0});
  atOneEntry.add(rest, meetingDistances());
  if (!refuteInAnyOrder(atOneEntry, Effort::Thorough))
    return false;
  Entry &entry = formulas.entry;
  if (entry.inspector.areSpaced(table, gap, entry.scratch))
    return true;
  hasRepeats = &first == &second && gap == 0 && one.left.count == 1 &&
               one.left.parts()[0].variable == iterationId;
  // In `a[j * n + index[i]]` the offsets are large, and yet it is enough that no entry repeats.
  return gap > 0 && firstLoad.factor != 1 && meetOnlyIfEqual(difference, loadDifference) &&
         entry.inspector.areSpaced(table, 0, entry.scratch);
}

bool AccessPair::areApartByTable() {
  if (!areBounded())
    return false;
  for (const Form::Part &firstPart : first.form.parts())
    for (const Form::Part &secondPart : second.form.parts())
      if (areApartByTable(firstPart, secondPart))
        return true;
  return false;
}

bool AccessPair::areApartBySpans() {
  if (hasRepeats || (first.isLinear && second.isLinear))
    return false;
  Bytes &listed = first.isLinear ? second : first, &other = first.isLinear ? first : second;
  const Spans &spans = listBytes(formulas, listed);
  if (!spans.isKnown)
    return false;
  const auto missesOther = [&](const Interval &span) {
    return (other.hull & Range{span.low, span.high}).isEmpty();
  };
  return (other.isLinear && other.hull.isBounded() && std::ranges::all_of(spans, missesOther)) ||
         !overlap(sortBytes(formulas, listed), sortBytes(formulas, other), sparesOwnIteration);
}

} // namespace parloom::threads::guard
