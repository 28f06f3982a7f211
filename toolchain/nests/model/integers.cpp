// The model's integers have no bounds. Where C's could wrap or truncate otherwise, those values of
// the parameters are excluded, and the nest then runs as it was written.
#include "toolchain/nests/model/expressions.h"

using namespace clang;

namespace parloom::nests {

isl::set Expressions::outsideOf(const isl::pw_aff &value, QualType type) const {
  const unsigned bits = nest.ast.getIntWidth(type);
  const bool isSigned = type->isSignedIntegerOrEnumerationType();
  // Parameters are far too small to reach the ends of a wider type.
  if (bits >= 64)
    return isSigned ? algebra.always().complement() : value.lt_set(algebra.constant(0));
  const std::int64_t end = std::int64_t{1} << (isSigned ? bits - 1 : bits);
  return value.lt_set(algebra.constant(isSigned ? -end : 0))
      .unite(value.ge_set(algebra.constant(end)));
}

void Expressions::exclude(const isl::set &values) {
  isl::set reached = state.context.intersect(values);
  for (const Node *loop : loops)
    reached = reached.project_out_param(algebra.id(loop->counting->counter->field));
  nest.violations = nest.violations.unite(reached).coalesce();
}

std::optional<Polynomial> Expressions::exactly(const Value &value, QualType type) {
  if (!value.number || !value.mayWrap)
    return value.number;
  const auto number = algebra.affine(*value.number);
  if (!number)
    return std::nullopt;
  // A value that is meant to wrap, as in a hash, must not rule the nest out.
  const isl::set outside = outsideOf(*number, type);
  const auto isLarge = [](const auto &term) { return std::abs(term.second) > 1 << 16; };
  if (holds(state.context.is_subset(outside)) || nest.ast.getIntWidth(type) < 32 ||
      (!value.number->constant() && llvm::any_of(value.number->terms, isLarge)))
    return value.number->constant() && holds(outside.is_empty()) ? value.number : std::nullopt;
  exclude(outside);
  return value.number;
}

std::optional<isl::pw_aff> Expressions::affine(const Value &value, QualType type) {
  const auto number = exactly(value, type);
  return number ? algebra.affine(*number) : std::nullopt;
}

Value Expressions::convert(Value value, QualType from, QualType to) {
  const unsigned fromBits = nest.ast.getIntWidth(from);
  const unsigned toBits = nest.ast.getIntWidth(to);
  const bool fromSigned = from->isSignedIntegerOrEnumerationType();
  const bool toSigned = to->isSignedIntegerOrEnumerationType();
  if (toBits > 64 || to->isBooleanType())
    return {};
  if (toBits > fromBits)
    value = {exactly(value, from), fromSigned && !toSigned, {}, value.truth};
  else
    value.mayWrap |= toBits < fromBits || fromSigned != toSigned;
  if (toBits < fromBits)
    value.truth.reset();
  return value;
}

Value Expressions::calculate(BinaryOperatorKind kind, const Value &left, const Value &right,
                             QualType type) {
  if (!type->isIntegerType() || nest.ast.getIntWidth(type) > 64 || !left.number || !right.number)
    return {};
  const bool mayWrap = left.mayWrap || right.mayWrap || type->isUnsignedIntegerType() ||
                       nest.ast.getLangOpts().isSignedOverflowDefined();
  const auto isModest = [](const Polynomial &number) {
    return llvm::all_of(number.terms, [](const auto &term) {
      return term.first.size() <= 3 && std::abs(term.second) < 1 << 30;
    });
  };
  const auto amount = right.number->constant();
  const bool shifts = (kind == BO_Shl || kind == BO_Shr) && amount && *amount >= 0 && *amount < 30;
  if (kind == BO_Add || kind == BO_Sub)
    return {kind == BO_Add ? *left.number + *right.number : *left.number - *right.number, mayWrap};
  if (kind == BO_Mul && isModest(*left.number) && isModest(*right.number) &&
      left.number->terms.size() * right.number->terms.size() <= 32)
    return {*left.number * *right.number, mayWrap};
  if (kind == BO_Shl && shifts && isModest(*left.number))
    return {*left.number * (1 << *amount), true};

  const bool masks = kind == BO_And && amount && *amount > 0 && llvm::isPowerOf2_64(*amount + 1);
  const bool divides = (kind == BO_Div || kind == BO_Rem) && amount && *amount > 0;
  const bool isByConstant = masks || divides || (kind == BO_Shr && shifts);
  // Only what is likely to be a subscript or a bound: large divisors make isl slow.
  if (!isByConstant || *amount > 1 << 12)
    return {};
  const auto dividend = affine(left, type);
  if (!dividend)
    return {};
  const isl::pw_aff divisor = algebra.constant(masks     ? *amount + 1
                                               : divides ? *amount
                                                         : 1 << *amount);
  const bool truncates =
      divides && !holds(state.context.intersect(dividend->lt_set(algebra.constant(0))).is_empty());
  const isl::pw_aff quotient =
      truncates ? dividend->tdiv_q(divisor) : dividend->div(divisor).floor();
  return {algebra.opaque(kind == BO_Rem || masks ? dividend->sub(quotient.mul(divisor)) : quotient,
                         algebra.varies(*left.number))};
}

Truth Expressions::compare(BinaryOperatorKind kind, const Value &left, const Value &right,
                           QualType type) {
  if (!left.number || !right.number)
    return unknown();
  const auto first = affine(left, type);
  const auto second = affine(right, type);
  if (!first || !second)
    return unknown();
  const auto where = [&](BinaryOperatorKind relation) {
    switch (relation) {
    case BO_LT:
      return first->lt_set(*second);
    case BO_LE:
      return first->le_set(*second);
    case BO_GT:
      return first->gt_set(*second);
    case BO_GE:
      return first->ge_set(*second);
    case BO_EQ:
      return first->eq_set(*second);
    default:
      return first->ne_set(*second);
    }
  };
  return {where(kind), where(BinaryOperator::negateComparisonOp(kind)), true};
}

} // namespace parloom::nests
