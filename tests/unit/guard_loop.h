// Builds the tables of a proved loop from C++ expressions, and asks the guard about them.
#pragma once

#include "runtime/threads/guard/guard.h"

#include <vector>

namespace parloom {

struct GuardLoop;

/// The number of a term.
struct GuardFormula {
  GuardLoop *loop;
  std::int64_t number;
};

struct GuardLoop {
  using Term = abi::Term;

  std::vector<Term> terms{{Term::Iteration, 0, 0}};
  std::vector<std::int64_t> parameters;
  std::vector<abi::LoopAccess> accesses;
  std::vector<abi::Callee> callees;
  const GuardFormula t{this, 0};

  GuardFormula make(Term::Kind kind, std::int64_t left, std::int64_t right = 0) {
    terms.push_back({kind, left, right});
    return {this, std::ssize(terms) - 1};
  }
  GuardFormula of(GuardFormula formula) { return formula; }
  GuardFormula of(std::int64_t value) {
    parameters.push_back(value);
    return make(Term::Parameter, std::ssize(parameters) - 1);
  }
  template <typename Element> GuardFormula of(Element *pointer) {
    return of(reinterpret_cast<std::int64_t>(pointer));
  }
  GuardFormula apply(Term::Kind kind, auto left, auto right) {
    return make(kind, of(left).number, of(right).number);
  }
  GuardFormula sum(auto left, auto right) { return apply(Term::Add, left, right); }
  GuardFormula product(auto left, auto right) { return apply(Term::Multiply, left, right); }

  /// The variable of `for (j = begin; j < end; ++j)`.
  GuardFormula from(auto begin, auto end) {
    return sum(begin, make(Term::Counter, sum(sum(end, product(begin, -1)), -1).number));
  }
  GuardFormula asSigned(GuardFormula value, int bits) {
    return make(Term::Signed, value.number, bits);
  }
  GuardFormula asUnsigned(GuardFormula value, int bits) {
    return make(Term::Unsigned, value.number, bits);
  }
  template <typename Element> GuardFormula load(auto array, auto index) {
    return make(Term::Load, sum(array, product(index, sizeof(Element))).number, sizeof(Element));
  }

  std::uint64_t bytes(auto address, auto size) {
    accesses.push_back({static_cast<std::uint64_t>(of(address).number),
                        static_cast<std::uint64_t>(of(size).number)});
    return accesses.size() - 1;
  }
  /// An element of an array of doubles.
  std::uint64_t at(auto array, auto index) { return bytes(sum(array, product(index, 8)), 8); }

  [[nodiscard]] abi::Loop tables(const std::vector<abi::Condition> &conditions) const {
    abi::Loop loop{};
    loop.parameterCount = parameters.size();
    loop.terms = {terms.data(), terms.size()};
    loop.accesses = {accesses.data(), accesses.size()};
    loop.conditions = {conditions.data(), conditions.size()};
    loop.callees = {callees.data(), callees.size()};
    return loop;
  }
  bool shows(std::uint64_t trips, abi::Condition::Kind kind, std::uint64_t first = 0,
             std::uint64_t second = 0) {
    threads::GuardMemory *memory = nullptr;
    const std::int64_t failed = threads::findFailedCondition(tables({{kind, first, second}}), trips,
                                                             parameters.data(), memory);
    threads::freeGuardMemory(memory);
    return failed == threads::allConditionsHold;
  }
  bool independent(std::uint64_t trips, std::uint64_t first, std::uint64_t second) {
    return shows(trips, abi::Condition::Independent, first, second) &&
           shows(trips, abi::Condition::Independent, second, first);
  }
  bool independent(std::uint64_t trips, std::uint64_t access) {
    return shows(trips, abi::Condition::Independent, access, access);
  }
  bool apart(std::uint64_t trips, std::uint64_t first, std::uint64_t second) {
    return shows(trips, abi::Condition::Apart, first, second);
  }
};

GuardFormula operator+(GuardFormula left, auto right) { return left.loop->sum(left, right); }
GuardFormula operator*(GuardFormula left, auto right) { return left.loop->product(left, right); }
GuardFormula operator-(GuardFormula left, auto right) {
  return left + left.loop->product(right, -1);
}
GuardFormula operator/(GuardFormula left, auto right) {
  return left.loop->apply(abi::Term::Divide, left, right);
}
GuardFormula operator%(GuardFormula left, auto right) {
  return left.loop->apply(abi::Term::Remainder, left, right);
}

} // namespace parloom
