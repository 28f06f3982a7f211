#include "runtime/threads/guard/formulas.h"

namespace parloom::threads::guard {

using abi::Term;

bool Formulas::prepare() {
  if (!slots)
    slots = static_cast<Slot *>(pages::allocate((variableCount() + 1) * sizeof(Slot)));
  if (!accessSlots)
    accessSlots = static_cast<AccessSlot *>(
        pages::allocate((entry.loop->accesses.count + 1) * sizeof(AccessSlot)));
  if (!slots || !accessSlots)
    return false;
  slots[0].variable.kind = Term::Iteration;
  slots[0].variable.range = {0, entry.trips - 1};
  return true;
}

Bytes &Formulas::bytesOf(std::uint64_t access) {
  auto &[entryNumber, bytes] = accessSlots[access];
  if (entryNumber == entry.number)
    return bytes;
  entryNumber = entry.number;

  Slot &offset = slots[entry.loop->terms.count + access];
  offset.value = {};
  const Form &address = use(entry.loop->accesses[access].address, offset);
  const Form &size = use(entry.loop->accesses[access].size, offset);
  bytes.width = size.isConstant() ? size.constant : 1;
  if (!size.isConstant())
    count(offset, size.minus(Form(1)));
  static_cast<Value &>(bytes) = offset.value;
  bytes.form.addForm(address);
  bytes.areListed = false;
  bytes.hull = rangeOf(bytes.form);
  bytes.isDead |= bytes.width < 1 || entry.trips == 0 || bytes.hull.isEmpty();
  if (!bytes.isDead && !add(bytes.hull.high, bytes.width - 1))
    bytes.hull.high = noCeiling;
  return bytes;
}

const Value &Formulas::valueOf(std::uint64_t term) {
  Slot &slot = slots[term];
  if (slot.entryNumber != entry.number) {
    slot.entryNumber = entry.number;
    slot.value = {};
    evaluate(entry.loop->terms[term], slot);
  }
  return slot.value;
}

const Form &Formulas::use(std::uint64_t term, Slot &user) {
  const Value &value = valueOf(term);
  user.value.isDead |= value.isDead;
  user.value.needsInspection |= value.needsInspection;
  user.value.isLinear &= value.isLinear;
  return value.form;
}

void Formulas::evaluate(const Term &term, Slot &slot) {
  Form &form = slot.value.form;
  const auto kind = static_cast<Term::Kind>(term.kind);
  const auto exact = [&](std::uint64_t operand) { return withoutOverflow(use(operand, slot)); };
  switch (kind) {
  case Term::Iteration:
    return form.addVariable(iterationId, 1);
  case Term::Constant:
    return form.addConstant(term.left);
  case Term::Parameter:
    return form.addConstant(entry.parameters[term.left]);
  case Term::Counter:
    return count(slot, use(term.left, slot));
  case Term::Add:
    form = use(term.left, slot);
    return form.addForm(use(term.right, slot));
  case Term::Multiply:
    return multiply(slot, use(term.left, slot), use(term.right, slot));
  case Term::Signed:
  case Term::Unsigned: {
    const IntegerType type{term.right, kind == Term::Unsigned};
    // Loading as the right type keeps the range of `unsigned char` entries above 127 tight.
    const Term &operand = entry.loop->terms[term.left];
    if (type.isUnsigned && type.bits < 64 && operand.kind == Term::Load &&
        operand.right * 8 == type.bits)
      return load(slot, use(operand.left, slot), type);
    return wrap(slot, use(term.left, slot), type);
  }
  case Term::Min:
  case Term::Max:
    return choose(slot, kind, exact(term.left), exact(term.right));
  case Term::Divide:
    return divide(slot, exact(term.left), exact(term.right));
  case Term::Remainder:
    return takeRemainder(slot, exact(term.left), exact(term.right));
  case Term::Between:
    return span(slot, valueOf(term.left), valueOf(term.right));
  case Term::Load:
    return load(slot, use(term.left, slot), {term.right * 8, false});
  }
  form.isKnown = false;
}

Fork Formulas::addBound(Form &form, Form::Part part, Direction direction, Form *other) const {
  const Variable &bounded = variable(part.variable);
  const int side = part.variable & 1;
  const bool wantsHigh = (part.factor > 0) == (direction == Direction::Up);
  if (bounded.kind == Term::Counter && wantsHigh) {
    form.addForm(bounded.left, part.factor, side);
    return Fork::None;
  }
  if (other && (bounded.kind == Term::Min || bounded.kind == Term::Max)) {
    *other = form;
    form.addForm(bounded.left, part.factor, side);
    other->addForm(bounded.right, part.factor, side);
    return (bounded.kind == Term::Min) == wantsHigh ? Fork::Both : Fork::Either;
  }
  const bool followsDividend = other && bounded.kind == Term::Divide && bounded.divisor &&
                               part.factor % bounded.divisor == 0;
  if (followsDividend) {
    *other = form;
    other->addForm(bounded.left, part.factor / bounded.divisor, side);
    other->addConstant(wantsHigh ? bounded.slack.high : bounded.slack.low,
                       part.factor / bounded.divisor);
  }
  const Int end = wantsHigh ? bounded.range.high : bounded.range.low;
  form.isKnown &= end != (wantsHigh ? noCeiling : noFloor);
  form.addConstant(end, part.factor);
  return followsDividend ? Fork::Both : Fork::None;
}

Int Formulas::extreme(Form form, Direction direction, Order order, int forks) const {
  const bool isUp = direction == Direction::Up;
  Form other;
  while (form.isKnown && form.count > 0) {
    const Form::Part part = form.takeInnermost();
    const bool wantsHigh = (part.factor > 0) == isUp;
    if (order == Order::FirstIsEarlier && part.variable == iterationId + 1 && !wantsHigh) {
      form.addVariable(iterationId, part.factor);
      form.addConstant(part.factor);
    } else if (order == Order::FirstIsEarlier && part.variable == iterationId && wantsHigh) {
      form.addConstant(entry.trips - 2, part.factor);
    } else if (const Fork fork = addBound(form, part, direction, forks > 0 ? &other : nullptr);
               fork != Fork::None) {
      const Int first = extreme(form, direction, order, forks - 1);
      const Int second = extreme(other, direction, order, forks - 1);
      return (fork == Fork::Both) == isUp ? std::min(first, second) : std::max(first, second);
    }
  }
  if (form.isKnown)
    return form.constant;
  return isUp ? noCeiling : noFloor;
}

Range Formulas::rangeOf(const Form &form, Order order) const {
  if (form.isConstant())
    return {form.constant, form.constant};
  constexpr int mostForks = 6;
  const Range range{extreme(form, Direction::Down, order, mostForks),
                    extreme(form, Direction::Up, order, mostForks)};
  // The ends of an empty range may be any numbers, and these are safe to compute with.
  return range.isEmpty() ? Range{1, 0} : range;
}

} // namespace parloom::threads::guard
