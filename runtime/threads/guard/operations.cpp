// What each kind of term comes to: a linear form where that is exact, or else a new variable.
#include "runtime/threads/guard/formulas.h"

namespace parloom::threads::guard {

using abi::Term;

Variable &Formulas::makeVariable(Slot &slot, Term::Kind kind, Range range, const Form &left,
                                 const Form &right) {
  Variable &made = slot.variable;
  made.kind = kind, made.range = range, made.left = left, made.right = right;
  made.divisor = 0, made.places = {};
  // Even a counter that is always 0 tells in which iterations its loop runs.
  const bool restrictsOthers = kind == Term::Counter && !left.isConstant();
  if (range.isEmpty()) {
    slot.value.isDead = true;
  } else if (range.isBounded() && range.low == range.high && !restrictsOthers) {
    slot.value.form = Form(range.low);
  } else {
    slot.value.form = Form::ofVariable(2 * static_cast<VariableId>(&slot - slots));
    slot.value.isLinear &= kind == Term::Counter;
  }
  return made;
}

Form Formulas::withoutOverflow(Form operand) const {
  const bool isOneValue =
      operand.count == 1 && operand.constant == 0 && operand.parts()[0].factor == 1;
  switch (isOneValue ? variable(operand.parts()[0].variable).kind : Term::Add) {
  case Term::Add:
  case Term::Multiply:
  case Term::Counter:
  case Term::Between:
    operand.isKnown &= operand.count == 0 || rangeOf(operand).isBounded();
    return operand;
  default:
    return operand;
  }
}

void Formulas::count(Slot &slot, const Form &last) {
  const Range lasts = rangeOf(last);
  // What overflows downwards is a large count in the machine.
  if (lasts.low == noFloor && !last.isConstant())
    makeVariable(slot, Term::Counter, {0, noCeiling}, Form::unknown());
  else
    makeVariable(slot, Term::Counter, {0, lasts.high}, last);
}

void Formulas::multiply(Slot &slot, const Form &left, const Form &right) {
  if (left.isConstant())
    return slot.value.form.addForm(right, left.constant);
  if (right.isConstant())
    return slot.value.form.addForm(left, right.constant);
  const Range first = rangeOf(left), second = rangeOf(right);
  Range products = first.isBounded() && second.isBounded() ? emptyRange : Range{};
  for (const Int x : {first.low, first.high})
    for (const Int y : {second.low, second.high}) {
      Int product = 0;
      products = addProduct(product, x, y) ? products | Range{product, product} : Range{};
    }
  makeVariable(slot, Term::Multiply, products, left, right);
}

void Formulas::wrap(Slot &slot, const Form &operand, IntegerType type) {
  const Range before = rangeOf(operand);
  Range after = type.range();
  if (before.isBounded() || operand.isConstant()) {
    // Values that all wrap equally often are only shifted.
    Int low = before.low, shift = 0;
    if (!type.wrap(low)) {
      after.low = before.high < 0 ? noCeiling : 0;
    } else if (distance(before.low, before.high) <= distance(low, after.high) &&
               !__builtin_sub_overflow(low, before.low, &shift)) {
      slot.value.form = operand;
      return slot.value.form.addConstant(shift);
    }
  }
  makeVariable(slot, type.isUnsigned ? Term::Unsigned : Term::Signed, after, operand).type = type;
}

void Formulas::choose(Slot &slot, Term::Kind kind, const Form &left, const Form &right) {
  const bool isMin = kind == Term::Min;
  const Range first = rangeOf(left), second = rangeOf(right), excess = rangeOf(left.minus(right));
  if (excess.high <= 0)
    slot.value.form = isMin ? left : right;
  else if (excess.low >= 0)
    slot.value.form = isMin ? right : left;
  else
    makeVariable(slot, kind,
                 isMin ? Range{(first | second).low, (first & second).high}
                       : Range{(first & second).low, (first | second).high},
                 left, right);
}

void Formulas::divide(Slot &slot, const Form &left, const Form &right) {
  const Range dividends = inspects ? inspectRange(*this, left) : rangeOf(left);
  const Range divisors = rangeOf(right);
  if (right.isConstant() && right.constant == 0) {
    slot.value.isDead = true;
    return;
  }
  const Int divisor = right.isConstant() && right.constant > 0 ? right.constant : 0;
  if (divisor && left.isKnown && left.commonFactor() % divisor == 0 &&
      (dividends.low >= 0 || left.constant % divisor == 0)) {
    slot.value.form = Form(floorDivide(left.constant, divisor));
    for (const Form::Part &part : left.parts())
      slot.value.form.addVariable(part.variable, part.factor / divisor);
    return;
  }
  Range quotients;
  if (dividends.isBounded() && divisors.isBounded()) {
    quotients = emptyRange;
    for (const Range sameSign : {divisors & Range{noFloor, -1}, divisors & Range{1, noCeiling}})
      if (!sameSign.isEmpty())
        for (const Int x : {dividends.low, dividends.high})
          for (const Int y : {sameSign.low, sameSign.high})
            quotients = quotients | Range{x / y, x / y};
  } else if (dividends.low >= 0 && divisors.low >= 0) {
    quotients = {0, dividends.high};
  }
  Variable &quotient = makeVariable(slot, Term::Divide, quotients, left, right);
  if (divisor > 1) {
    quotient.divisor = divisor;
    quotient.slack = {dividends.high > 0 ? 1 - divisor : 0, dividends.low < 0 ? divisor - 1 : 0};
  }
}

void Formulas::takeRemainder(Slot &slot, const Form &left, const Form &right) {
  const Range dividends = rangeOf(left), divisors = rangeOf(right);
  if (right.isConstant() && right.constant != 0 && dividends.isBounded() &&
      dividends.low / right.constant == dividends.high / right.constant) {
    slot.value.form = left;
    return slot.value.form.addConstant(dividends.low % right.constant - dividends.low);
  }
  Range remainders = dividends | Range{0, 0};
  if (divisors.isBounded() && !divisors.isEmpty())
    remainders = remainders & Range{1 - divisors.magnitude(), divisors.magnitude() - 1};
  makeVariable(slot, Term::Remainder, remainders, left, right);
}

void Formulas::span(Slot &slot, const Value &left, const Value &right) {
  Range values = emptyRange;
  for (const Value *operand : {&left, &right}) {
    slot.value.needsInspection |= operand->needsInspection;
    if (const Range range = rangeOf(operand->form); !operand->isDead && !range.isEmpty())
      values = values | range;
  }
  // The access happens even if neither operand has a value.
  makeVariable(slot, Term::Between, values.isEmpty() ? Range{} : values, Form());
}

void Formulas::load(Slot &slot, const Form &address, IntegerType type) {
  if (slot.value.isDead)
    return;
  if (Int value = address.constant; address.isConstant() && entry.inspector.load({&value, 1}, type))
    return slot.value.form.addConstant(value);
  slot.value.needsInspection |= !address.isConstant();

  const Spans places = inspects ? listPlaces(*this, address) : Spans{};
  Range values = places.isKnown ? emptyRange : type.range();
  if (places.count > 1)
    entry.inspector.expectReads(places.hull(), places.count);
  for (const Interval &place : places)
    if (!entry.inspector.scan({place.low, place.high, places.step, type}, values)) {
      values = type.range();
      break;
    }
  Variable &loaded = makeVariable(slot, Term::Load, values, address);
  loaded.type = type, loaded.places = places;
}

} // namespace parloom::threads::guard
