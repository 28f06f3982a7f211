// Splits the single subscript of a flat array into several: with the strides n*m and m, the
// subscript (i*n + j)*m + k + 1 becomes [i][j][k + 1]. The split is only a guess. The runtime
// checks on each entry that no two of the new subscripts mean one element.
#include "toolchain/nests/model/nest.h"

#include <numeric>

namespace parloom::nests {
namespace {

/// A smaller one is more likely a step, as in a[2 * i].
constexpr std::int64_t leastUncheckedStride = 16;

[[noreturn]] void refuseSubscript(const Use &use) {
  refuse("not-affine",
         fmt::format("has a subscript of '{}' that is not affine in the loops' counters",
                     use.array->variable->path),
         use.where);
}

class Splitter {
public:
  Splitter(Nest &nest, Array &array) : algebra(nest.algebra), array(array) {
    for (Use &use : nest.uses)
      if (use.array == &array)
        uses.push_back(&use);
  }

  void split() {
    if (array.rank == 1) {
      for (const Polynomial &stride : parametricStrides())
        splitBy(stride);
      for (const std::int64_t stride : constantStrides())
        if (array.strides.size() < 4 && isRowLength(stride))
          splitBy(stride);
    }
    for (Use *use : uses) {
      for (const Polynomial &subscript : use->subscripts)
        use->indices.push_back(affine(subscript, *use));
      if (array.hasMembers() && !use->loadsRow)
        use->indices.push_back(affine(use->offset, *use));
    }
  }

private:
  isl::pw_aff affine(const Polynomial &polynomial, const Use &use) {
    const auto value = algebra.affine(polynomial);
    if (!value)
      refuseSubscript(use);
    return *value;
  }

  /// What each counter is multiplied by.
  [[nodiscard]] std::map<int, Polynomial> coefficientsIn(const Use &use) const {
    std::map<int, Polynomial> coefficients;
    for (const auto &[monomial, factor] : use.subscripts.back().terms) {
      Monomial fixed;
      Monomial varying;
      for (const int atom : monomial)
        (algebra.varies(atom) ? varying : fixed).push_back(atom);
      if (varying.size() > 1)
        refuseSubscript(use);
      if (!varying.empty())
        coefficients[varying.front()].add(fixed, factor);
    }
    return coefficients;
  }

  /// The largest first. Of multiples of one polynomial, their greatest common divisor.
  std::vector<Polynomial> parametricStrides() {
    std::map<Polynomial, std::int64_t> multiples;
    for (const Use *use : uses)
      for (auto [atom, coefficient] : coefficientsIn(*use)) {
        if (coefficient.constant())
          continue;
        std::int64_t content = 0;
        for (const auto &[monomial, factor] : coefficient.terms)
          content = std::gcd(content, factor);
        const Polynomial primitive =
            coefficient.divideBy(coefficient.terms.rbegin()->second > 0 ? content : -content);
        multiples[primitive] = std::gcd(multiples[primitive], content);
      }
    std::multimap<std::size_t, Polynomial, std::greater<>> byDegree;
    for (const auto &[primitive, content] : multiples) {
      std::size_t degree = 0;
      for (const auto &[monomial, factor] : primitive.terms)
        degree = std::max(degree, monomial.size());
      // Of n and n + 1, as on a diagonal, the simpler one.
      if (!byDegree.contains(degree))
        byDegree.emplace(degree, primitive * content);
      else if (primitive.terms.size() < byDegree.find(degree)->second.terms.size())
        byDegree.find(degree)->second = primitive * content;
    }
    const auto strides = llvm::make_second_range(byDegree);
    return {strides.begin(), strides.end()};
  }

  [[nodiscard]] std::set<std::int64_t, std::greater<>> constantStrides() const {
    std::set<std::int64_t, std::greater<>> strides;
    for (const Use *use : uses)
      for (const auto &[atom, coefficient] : coefficientsIn(*use))
        if (const auto constant = coefficient.constant(); constant && std::abs(*constant) > 1)
          strides.insert(std::abs(*constant));
    return strides;
  }

  /// Returns the quotient, and leaves the rest.
  Polynomial divide(Polynomial &rest, const Polynomial &stride, const Use &use) {
    Polynomial quotient = rest.divideBy(stride);
    const auto move = [&](std::int64_t rows) {
      quotient = quotient + rows;
      rest = rest - stride * rows;
    };
    if (const auto length = stride.constant(); length && rest.terms.contains({}))
      move(llvm::divideFloorSigned(rest.terms.at({}) + *length / 2, *length));
    // As in a[i * n + n - 1 - j].
    if (const auto value = algebra.affine(rest);
        value && holds(use.domain.is_subset(value->lt_set(algebra.constant(0)))))
      move(-1);
    return quotient;
  }

  bool isRowLength(std::int64_t stride) {
    isl::set columns;
    for (const Use *use : uses) {
      Polynomial rest = use->subscripts.back();
      divide(rest, stride, *use);
      for (const auto &[monomial, factor] : rest.terms)
        if (!monomial.empty() && std::abs(factor) > stride)
          return false;
      const isl::set own = isl::manage(isl_set_from_pw_aff(affine(rest, *use).release()))
                               .intersect_params(use->domain)
                               .project_out_all_params();
      columns = columns.is_null() ? own : columns.unite(own);
    }
    const isl::val span = columns.dim_max_val(0).sub(columns.dim_min_val(0));
    return holds(span.is_int()) && holds(span.lt(1 << 30)) ? holds(span.lt(stride))
                                                           : stride >= leastUncheckedStride;
  }

  /// As in `for (k = 0; k < n * m; k++) a[k]`.
  [[nodiscard]] bool runsOverRows(const Use &use) const {
    return !use.loops.empty() && algebra.varies(use.subscripts.back()) &&
           llvm::any_of(algebra.parameters(), [&](const Parameter &each) {
             return each.variable == nullptr &&
                    holds(use.loops.back()->counting->limit.involves_param(algebra.id(each.name)));
           });
  }

  void splitBy(const Polynomial &stride) {
    for (Use *use : uses) {
      const Polynomial row = divide(use->subscripts.back(), stride, *use);
      if (!algebra.varies(row) && runsOverRows(*use))
        refuse("not-affine",
               fmt::format("runs through all of '{}' in one loop, where others take it row by row",
                           array.variable->path),
               use->where);
      use->subscripts.insert(use->subscripts.end() - 1, row);
    }
    array.strides.push_back(affine(stride, *uses.front()));
  }

  Algebra &algebra;
  Array &array;
  std::vector<Use *> uses;
};

} // namespace

void shapeArrays(Nest &nest) {
  for (Array &array : nest.arrays)
    Splitter(nest, array).split();
}

} // namespace parloom::nests
