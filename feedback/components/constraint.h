// What a component demands of an input, or promises of an output: atoms joined by "and" and "or".
#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace parloom::components {

/// For each atom, the weaker ones that it implies directly.
using StrengthOrder = std::map<std::string, std::vector<std::string>>;

/// The atoms of a cycle, with the first again at the end. Empty if there is none.
std::vector<std::string> findCycle(const StrengthOrder &order);

struct MalformedConstraint : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Constraint {
public:
  /// Always true.
  Constraint() = default;
  /// "and" binds more tightly than "or". Throws MalformedConstraint.
  Constraint(const std::string &text, const StrengthOrder &order);

  /// Whether `other` holds wherever this does, given the order.
  [[nodiscard]] bool implies(const Constraint &other, const StrengthOrder &order) const;
  [[nodiscard]] bool holdsFor(const std::set<std::string> &trueAtoms) const;
  /// As it was written, or "anything".
  [[nodiscard]] std::string text() const { return written.empty() ? "anything" : written; }
  [[nodiscard]] bool isTrivial() const { return written.empty(); }

  /// One of these must hold, with all its atoms.
  using Alternatives = std::set<std::set<std::string>>;

private:
  std::string written;
  Alternatives alternatives{{}};
};

} // namespace parloom::components
