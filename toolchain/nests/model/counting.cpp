#include "toolchain/nests/model/counting.h"

using namespace clang;

namespace parloom::nests {
namespace {

void split(const Expr *expression, BinaryOperatorKind joint, std::vector<const Expr *> &parts) {
  const auto *binary = dyn_cast<BinaryOperator>(expression->IgnoreParens());
  if (binary == nullptr || binary->getOpcode() != joint) {
    parts.push_back(expression->IgnoreParens());
    return;
  }
  split(binary->getLHS(), joint, parts);
  split(binary->getRHS(), joint, parts);
}

/// For `i++`, `i -= 2`, `i = i + 1` and the like. Otherwise 0.
std::int64_t stepOf(const Expr &update, const ASTContext &ast) {
  if (const auto *unary = dyn_cast<UnaryOperator>(&update))
    return unary->isIncrementOp() ? 1 : -1;
  const auto *binary = cast<BinaryOperator>(&update);
  BinaryOperatorKind kind = binary->getOpcode();
  const Expr *amount = binary->getRHS();
  if (kind == BO_Assign) {
    const auto *sum = dyn_cast<BinaryOperator>(amount->IgnoreParens());
    const VarDecl *counter = declarationIn(binary->getLHS());
    if (sum == nullptr || counter == nullptr || declarationIn(sum->getLHS()) != counter)
      return 0;
    kind = sum->getOpcode();
    amount = sum->getRHS();
  } else {
    kind = BinaryOperator::getOpForCompoundAssignment(kind);
  }
  const auto constant = amount->getIntegerConstantExpr(ast);
  if (!constant || !constant->isSignedIntN(24) ||
      (constant->isUnsigned() && constant->isSignBitSet()))
    return 0;
  return kind == BO_Add ? constant->getExtValue() : kind == BO_Sub ? -constant->getExtValue() : 0;
}

std::optional<std::vector<Bound>> boundsOn(const Variable &counter, std::int64_t step,
                                           const Expr *condition, Variables &variables) {
  std::vector<const Expr *> parts;
  split(condition, BO_LAnd, parts);
  std::vector<Bound> bounds;
  for (const Expr *part : parts) {
    const auto *test = dyn_cast<BinaryOperator>(part);
    if (test == nullptr || !test->isComparisonOp() || !test->getLHS()->getType()->isIntegerType())
      return std::nullopt;
    Bound bound{test->getOpcode(), test->getLHS(), test->getRHS()};
    if (variables.find(bound.limit->IgnoreParenImpCasts()) == &counter)
      bound = {BinaryOperator::reverseComparisonOp(bound.relation), bound.limit, bound.counter};
    const bool ascends = bound.relation == BO_LT || bound.relation == BO_LE;
    const bool descends = bound.relation == BO_GT || bound.relation == BO_GE;
    if (!(step > 0 ? ascends : descends) && (bound.relation != BO_NE || std::abs(step) != 1))
      return std::nullopt;
    bounds.push_back(bound);
  }
  return bounds;
}

} // namespace

std::optional<CountingHeader> countingHeaderOf(const Stmt &statement, Variables &variables,
                                               const ASTContext &ast) {
  const auto *loop = dyn_cast<ForStmt>(&statement);
  if (loop == nullptr || loop->getCond() == nullptr || loop->getInc() == nullptr ||
      loop->getInit() == nullptr || loop->getCond()->HasSideEffects(ast))
    return std::nullopt;
  std::vector<const Expr *> updates;
  split(loop->getInc(), BO_Comma, updates);
  const Expr *target = targetOf(updates.front());
  const Variable *counter = target != nullptr ? variables.find(target) : nullptr;
  if (counter == nullptr || !counter->type->isIntegerType() ||
      ast.getIntWidth(counter->type) < 32 ||
      variables.writtenIn(loop->getBody()).contains(counter) ||
      llvm::any_of(llvm::drop_begin(updates),
                   [&](const Expr *other) { return variables.writtenIn(other).contains(counter); }))
    return std::nullopt;
  const std::int64_t step = stepOf(*updates.front(), ast);
  const auto bounds =
      step != 0 ? boundsOn(*counter, step, loop->getCond(), variables) : std::nullopt;
  if (!bounds)
    return std::nullopt;
  const bool onlyCounts = variables.writtenIn(loop->getInit()) == std::set{counter} &&
                          (isa<DeclStmt>(loop->getInit()) || targetOf(loop->getInit()) != nullptr);
  return CountingHeader{counter, step, *bounds, onlyCounts && updates.size() == 1};
}

} // namespace parloom::nests
