#include "toolchain/nests/model/polynomial.h"

#include "toolchain/nests/model/variables.h"

namespace parloom::nests {
namespace {

constexpr std::size_t mostTerms = 64;

[[noreturn]] void giveUp() {
  refuse("too-complex", "has an integer expression that is too large to analyze", nullptr);
}

/// Of the highest degree.
auto leadingTerm(const Polynomial &polynomial) {
  return *std::ranges::max_element(polynomial.terms, {}, [](const auto &term) {
    return std::pair(term.first.size(), Monomial(term.first.rbegin(), term.first.rend()));
  });
}

} // namespace

Polynomial Polynomial::ofAtom(int atom) {
  Polynomial polynomial;
  polynomial.add({atom}, 1);
  return polynomial;
}

void Polynomial::add(const Monomial &monomial, std::int64_t coefficient) {
  std::int64_t &sum = terms[monomial];
  if (__builtin_add_overflow(sum, coefficient, &sum) || terms.size() > mostTerms)
    giveUp();
  if (sum == 0)
    terms.erase(monomial);
}

std::optional<std::int64_t> Polynomial::constant() const {
  if (terms.empty())
    return 0;
  return terms.size() == 1 && terms.contains({}) ? std::optional(terms.at({})) : std::nullopt;
}

Polynomial Polynomial::divideBy(const Polynomial &divisor) {
  const auto [lead, factor] = leadingTerm(divisor);
  Polynomial quotient;
  for (;;) {
    const auto term = std::ranges::find_if(terms, [&](const auto &each) {
      return std::ranges::includes(each.first, lead) && each.second % factor == 0;
    });
    if (term == terms.end())
      return quotient;
    Monomial rest;
    std::ranges::set_difference(term->first, lead, std::back_inserter(rest));
    Polynomial part;
    part.add(rest, term->second / factor);
    quotient = quotient + part;
    *this = *this - part * divisor;
  }
}

Polynomial operator+(Polynomial left, const Polynomial &right) {
  for (const auto &[monomial, coefficient] : right.terms)
    left.add(monomial, coefficient);
  return left;
}

Polynomial operator*(const Polynomial &left, const Polynomial &right) {
  Polynomial product;
  for (const auto &[first, firstFactor] : left.terms)
    for (const auto &[second, secondFactor] : right.terms) {
      Monomial both;
      std::ranges::merge(first, second, std::back_inserter(both));
      std::int64_t coefficient = 0;
      if (__builtin_mul_overflow(firstFactor, secondFactor, &coefficient))
        giveUp();
      product.add(both, coefficient);
    }
  return product;
}

Polynomial Algebra::variable(const Variable &variable, bool isCounter) {
  const auto [known, isNew] = variables.try_emplace(&variable, atoms.size());
  if (isNew) {
    atoms.push_back({parameter(variable.field), isCounter});
    all.push_back({variable.field, &variable});
  }
  return Polynomial::ofAtom(known->second);
}

Polynomial Algebra::opaque(const isl::pw_aff &value, bool varies) {
  for (std::size_t atom = 0; atom < atoms.size(); ++atom)
    if (isl_pw_aff_plain_is_equal(atoms[atom].value.get(), value.get()) == isl_bool_true)
      return Polynomial::ofAtom(static_cast<int>(atom));
  atoms.push_back({value, varies});
  return Polynomial::ofAtom(static_cast<int>(atoms.size()) - 1);
}

bool Algebra::varies(const Polynomial &polynomial) const {
  return llvm::any_of(polynomial.terms, [&](const auto &term) {
    return llvm::any_of(term.first, [&](int atom) { return varies(atom); });
  });
}

std::optional<isl::pw_aff> Algebra::affine(const Polynomial &polynomial) {
  isl::pw_aff sum = constant(0);
  for (const auto &[monomial, coefficient] : polynomial.terms) {
    if (monomial.size() > 1 && llvm::any_of(monomial, [&](int atom) { return varies(atom); }))
      return std::nullopt;
    if (monomial.size() > 1 && !products.contains(monomial)) {
      Parameter product{fmt::format("product{}", products.size() + 1)};
      while (!isFree(product.name))
        product.name += '_';
      for (const int atom : monomial)
        product.factors.push_back(atoms[atom].value);
      products.emplace(monomial, parameter(product.name));
      all.push_back(std::move(product));
    }
    const isl::pw_aff value = monomial.empty()       ? constant(1)
                              : monomial.size() == 1 ? atoms[monomial.front()].value
                                                     : products.at(monomial);
    sum = sum.add(value.scale(isl::val(context, coefficient)));
  }
  return sum;
}

isl::pw_aff Algebra::constant(std::int64_t value) const {
  return isl::pw_aff(always(), isl::val(context, value));
}

isl::pw_aff Algebra::parameter(const std::string &name) const {
  return isl::pw_aff::param_on_domain(always(), id(name));
}

isl::id Algebra::id(const std::string &name) const {
  return isl::id::alloc(context, name, nullptr);
}

isl::set Algebra::always() const {
  return isl::set::universe(isl::space::params_alloc(context, 0));
}

} // namespace parloom::nests
