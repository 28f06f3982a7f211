// A loop's terms with the numbers of one entry filled in, as linear forms.
//
// Once the parameters are numbers, `a[t * n + j]` is linear in the iteration t and the counter j.
// Whatever is still not linear (a product of variables, a load, a sum that may wrap) becomes a
// variable of its own. Each variable has a range, and some also have bounds in earlier variables:
// j <= t, or min(x, y) <= x.
//
// The greatest value of a form comes from replacing its innermost variable by a bound, and so on
// outwards. For k = t + 1 + j with j <= n - t - 2 that gives n - 1, where ranges alone would give
// nearly 2n. Every step holds at each point where the access happens, so the result does too.
#pragma once

#include "runtime/threads/guard/form.h"
#include "runtime/threads/guard/inspector.h"
#include "runtime/threads/guard/pages.h"
#include "runtime/threads/guard/spans.h"
#include "runtime/threads/loop_abi.h"

namespace parloom::threads::guard {

/// What is known in one entry of a loop.
struct Entry {
  const abi::Loop *loop = nullptr;
  Int trips = 0;
  const Int *parameters = nullptr;
  /// Counts from 1, and so tells current results from those of earlier entries.
  std::uint64_t number = 0;
  Inspector inspector;
  Scratch scratch;
};

struct Variable {
  abi::Term::Kind kind;
  Range range;
  /// The operands. A Counter has its last value on the left, and a Load its address.
  Form left, right;
  /// Of a Load, Signed or Unsigned.
  IntegerType type;
  /// Of a Divide by a constant above 1, or else 0. Then `divisor * this - left` lies in `slack`.
  Int divisor;
  Range slack;
  /// The addresses of a Load that was inspected.
  Spans places;
};

struct Value {
  Form form;
  /// An access that uses it never happens.
  bool isDead = false;
  /// It depends on a load from a varying address.
  bool needsInspection = false;
  /// It depends on the iteration and counters alone, and linearly.
  bool isLinear = true;
};

/// An access touches `width` bytes, from any value of `form`.
struct Bytes : Value {
  Int width;
  Range hull;
  /// The same bytes in more detail, once listBytes has been asked for them.
  Spans spans;
  bool areListed;
};

/// What is assumed of the iterations on the two sides of a form.
enum class Order : std::uint8_t { Any, FirstIsEarlier };
enum class Direction : std::uint8_t { Down, Up };
/// Whether a step has left one bound, two that both hold, or two of which at least one holds.
enum class Fork : std::uint8_t { None, Both, Either };

/// Works out each term when it is first needed.
class Formulas {
public:
  /// Without `inspects`, a load from a varying address may be any value of its type.
  Formulas(Entry &entry, bool inspects) : entry(entry), inspects(inspects) {}
  ~Formulas() { pages::release(slots), pages::release(accessSlots); }

  /// Call before anything else in each entry. Returns false without memory.
  bool prepare();
  Bytes &bytesOf(std::uint64_t access);
  [[nodiscard]] const Variable &variable(VariableId id) const { return slots[id / 2].variable; }
  [[nodiscard]] std::uint64_t variableCount() const {
    return entry.loop->terms.count + entry.loop->accesses.count;
  }

  [[nodiscard]] Range rangeOf(const Form &form, Order order = Order::Any) const;
  /// Adds a bound of `part` to `form`. After a fork, `other` is the form with the second bound.
  Fork addBound(Form &form, Form::Part part, Direction direction, Form *other) const;

  Entry &entry;

private:
  struct Slot {
    std::uint64_t entryNumber;
    Value value;
    Variable variable;
  };
  struct AccessSlot {
    std::uint64_t entryNumber;
    Bytes bytes;
  };

  [[nodiscard]] Int extreme(Form form, Direction direction, Order order, int forks) const;

  const Value &valueOf(std::uint64_t term);
  void evaluate(const abi::Term &term, Slot &slot);
  const Form &use(std::uint64_t term, Slot &user);
  Variable &makeVariable(Slot &slot, abi::Term::Kind kind, Range range, const Form &left,
                         const Form &right = Form());
  /// A sum that overflows is still right modulo 2^64, but comparing or dividing it is not.
  [[nodiscard]] Form withoutOverflow(Form operand) const;
  void count(Slot &slot, const Form &last);
  void multiply(Slot &slot, const Form &left, const Form &right);
  void wrap(Slot &slot, const Form &operand, IntegerType type);
  void choose(Slot &slot, abi::Term::Kind kind, const Form &left, const Form &right);
  void divide(Slot &slot, const Form &left, const Form &right);
  void takeRemainder(Slot &slot, const Form &left, const Form &right);
  void span(Slot &slot, const Value &left, const Value &right);
  void load(Slot &slot, const Form &address, IntegerType type);

  bool inspects;
  /// One for each term, then one for each access: the offset into it, if its size varies.
  Slot *slots = nullptr;
  AccessSlot *accessSlots = nullptr;
};

} // namespace parloom::threads::guard
