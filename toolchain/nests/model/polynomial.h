// Integer expressions, before they are known to be affine: a[i * n + j] is not, until it is read
// as row i and column j.
#pragma once

#include "toolchain/nests/common.h"

namespace parloom::nests {

/// A product of atoms, by their numbers, ascending.
using Monomial = std::vector<int>;

struct Polynomial {
  /// No coefficient is zero.
  std::map<Monomial, std::int64_t> terms;

  Polynomial() = default;
  Polynomial(std::int64_t constant) { add({}, constant); }
  static Polynomial ofAtom(int atom);

  void add(const Monomial &monomial, std::int64_t coefficient);
  [[nodiscard]] std::optional<std::int64_t> constant() const;
  /// Takes out of this what `divisor` divides, and returns the quotient.
  Polynomial divideBy(const Polynomial &divisor);

  friend Polynomial operator+(Polynomial left, const Polynomial &right);
  friend Polynomial operator*(const Polynomial &left, const Polynomial &right);
  friend Polynomial operator-(const Polynomial &left, const Polynomial &right) {
    return left + right * -1;
  }
  auto operator<=>(const Polynomial &) const = default;
};

struct Variable;

/// One of isl's parameters: a variable, or a product of invariant atoms.
struct Parameter {
  std::string name;
  const Variable *variable = nullptr;
  std::vector<isl::pw_aff> factors = {};
};

/// Atoms are variables, and quotients and choices of affine expressions. Until a loop is analyzed,
/// its counter is one of isl's parameters too.
class Algebra {
public:
  /// `isFree` tells whether generated code may use a name.
  Algebra(isl::ctx context, std::function<bool(const std::string &)> isFree)
      : context(context), isFree(std::move(isFree)) {}

  Polynomial variable(const Variable &variable, bool isCounter);
  /// Varies if any of `parts` does.
  Polynomial opaque(const isl::pw_aff &value, bool varies);
  [[nodiscard]] bool varies(int atom) const { return atoms[atom].varies; }
  [[nodiscard]] bool varies(const Polynomial &polynomial) const;

  std::optional<isl::pw_aff> affine(const Polynomial &polynomial);
  [[nodiscard]] isl::pw_aff constant(std::int64_t value) const;
  [[nodiscard]] isl::pw_aff parameter(const std::string &name) const;
  [[nodiscard]] isl::id id(const std::string &name) const;
  [[nodiscard]] isl::set always() const;

  /// In an order in which they can be computed.
  [[nodiscard]] const std::vector<Parameter> &parameters() const { return all; }

private:
  struct Atom {
    isl::pw_aff value;
    bool varies;
  };

  isl::ctx context;
  std::function<bool(const std::string &)> isFree;
  std::vector<Atom> atoms;
  std::vector<Parameter> all;
  std::map<const Variable *, int> variables;
  std::map<Monomial, isl::pw_aff> products;
};

} // namespace parloom::nests
