#include "runtime/threads/guard/spans.h"

#include "runtime/threads/guard/walk.h"

namespace parloom::threads::guard {
namespace {

/// The variable that is a loaded pointer, as in `rows[k][j]`, or -1.
VariableId findPointer(const Formulas &formulas, const Form &form) {
  for (const Form::Part &part : form.parts()) {
    const Variable &variable = formulas.variable(part.variable);
    if (part.factor == 1 && variable.kind == abi::Term::Load && variable.type.bits == 64)
      return part.variable;
  }
  return -1;
}

/// Walks along whatever decides the form's pointer, and along the iterations if it has none.
Spans listValues(Formulas &formulas, const Form &form, Walk::Steps steps) {
  const VariableId pointer = findPointer(formulas, form);
  if (Walk walk(formulas, iterationId); pointer < 0 || walk.decides(pointer))
    return walk.list(form, steps);
  const Variable &loaded = formulas.variable(pointer);
  if (loaded.left.isKnown && loaded.left.count == 1 && findPointer(formulas, loaded.left) < 0)
    return Walk(formulas, loaded.left.parts()[0].variable).list(form, steps);
  return Walk(formulas, loaded.left, loaded.places).list(form, steps);
}

Spans listHull(Formulas &formulas, const Form &form) {
  Range range = formulas.rangeOf(form);
  const Int step = std::max<Int>(form.commonFactor(), 1);
  Interval *span = formulas.entry.scratch.allocate<Interval>(1);
  if (!span || !range.isBounded() || !alignUp(range.low, form.constant, step))
    return {};
  *span = {range.low, range.high, anyIteration};
  return {span, range.isEmpty() ? 0U : 1U, step, true};
}

/// How far the spans of one list have reached.
class Reach {
public:
  void extend(const Interval &span) {
    if (span.iteration == furthestIteration) {
      furthest = std::max(furthest, span.high);
    } else {
      others = std::max(others, std::min(furthest, span.high));
      if (span.high > furthest)
        furthest = span.high, furthestIteration = span.iteration;
    }
  }

  [[nodiscard]] bool meets(const Interval &span, bool sparesOwnIteration) const {
    const bool isOwn = span.iteration == furthestIteration && span.iteration != anyIteration;
    return span.low <= (sparesOwnIteration && isOwn ? others : furthest);
  }

private:
  Int furthest = noFloor;
  Int furthestIteration = anyIteration;
  /// The furthest that any other iteration has reached.
  Int others = noFloor;
};

} // namespace

std::uint64_t Spans::countValues() const {
  std::uint64_t total = count;
  for (const Interval &span : *this)
    if (__builtin_add_overflow(total, distance(span.low, span.high) / step, &total))
      return UINT64_MAX;
  return isKnown ? total : UINT64_MAX;
}

Range inspectRange(Formulas &formulas, const Form &form) {
  const Range range = formulas.rangeOf(form);
  if (form.count < 2 || !form.isKnown || findPointer(formulas, form) < 0)
    return range;
  const Spans values = listValues(formulas, form, Walk::Steps::Ignored);
  return values.isKnown && values.count > 0 ? range & values.hull() : range;
}

Spans listPlaces(Formulas &formulas, const Form &address) {
  // What lies between the targets of pointers belongs to other objects.
  if (findPointer(formulas, address) >= 0)
    return listValues(formulas, address, Walk::Steps::Kept);
  const Spans hull = listHull(formulas, address);
  // Walking an iteration costs about as much as scanning this many entries.
  constexpr std::uint64_t walkingCost = 256;
  if (hull.countValues() / walkingCost <= static_cast<std::uint64_t>(formulas.entry.trips))
    return hull;
  const Spans pieces = listValues(formulas, address, Walk::Steps::Kept);
  return pieces.countValues() < hull.countValues() / 2 ? pieces : hull;
}

const Spans &listBytes(Formulas &formulas, Bytes &bytes) {
  Spans &spans = bytes.spans;
  if (bytes.areListed)
    return spans;
  bytes.areListed = true;
  spans = listValues(formulas, bytes.form, Walk::Steps::Ignored);
  const Int extra = bytes.width - 1;
  if (!std::ranges::all_of(spans, [&](Interval &span) { return add(span.high, extra); }))
    spans = {};
  return spans;
}

const Spans &sortBytes(Formulas &formulas, Bytes &bytes) {
  const Spans &spans = listBytes(formulas, bytes);
  const auto startsBefore = [](const Interval &x, const Interval &y) { return x.low < y.low; };
  if (spans.count > 1 && startsBefore(spans.end()[-1], spans.first[0]))
    std::reverse(spans.begin(), spans.end());
  if (!std::is_sorted(spans.begin(), spans.end(), startsBefore))
    std::sort(spans.begin(), spans.end(), startsBefore);
  return spans;
}

bool overlap(const Spans &first, const Spans &second, bool sparesOwnIteration) {
  if (!first.isKnown || !second.isKnown)
    return true;
  Reach firstReach, secondReach;
  if (&first == &second)
    return std::ranges::any_of(first, [&](const Interval &span) {
      const bool meets = !sparesOwnIteration || span.iteration == anyIteration ||
                         firstReach.meets(span, sparesOwnIteration);
      firstReach.extend(span);
      return meets;
    });
  const Interval *left = first.begin(), *right = second.begin();
  while (left != first.end() || right != second.end()) {
    if (right == second.end() || (left != first.end() && left->low <= right->low)) {
      if (secondReach.meets(*left, sparesOwnIteration))
        return true;
      firstReach.extend(*left++);
    } else {
      if (firstReach.meets(*right, sparesOwnIteration))
        return true;
      secondReach.extend(*right++);
    }
  }
  return false;
}

} // namespace parloom::threads::guard
