#include "toolchain/nests/planning/reductions.h"

#include "toolchain/nests/model/callees.h"
#include "toolchain/nests/model/rounding.h"

using namespace clang;

namespace parloom::nests {
namespace {

using Way = Reduction::Way;

class Matcher {
public:
  Matcher(const Variable &variable, Nest &nest) : variable(variable), nest(nest) {}

  std::optional<Reduction> match(const Stmt *statement) {
    whole = statement;
    if (const auto *branch = dyn_cast<IfStmt>(statement))
      return matchBranch(*branch);
    const Expr *target = targetOf(statement);
    if (target == nullptr || !isVariable(target))
      return std::nullopt;
    const auto *assignment = dyn_cast<BinaryOperator>(statement);
    if (assignment == nullptr)
      return variable.type->isIntegerType() ? std::optional(made(Way::Sum, {})) : std::nullopt;
    const BinaryOperatorKind kind = assignment->getOpcode();
    if (kind != BO_Assign)
      return matchUpdate(BinaryOperator::getOpForCompoundAssignment(kind), assignment->getRHS());

    const Expr *value = assignment->getRHS()->IgnoreParenImpCasts();
    if (const auto *binary = dyn_cast<BinaryOperator>(value);
        binary != nullptr && !binary->isLogicalOp() && !binary->isCommaOp() &&
        !binary->isAssignmentOp()) {
      if (isVariable(binary->getLHS()))
        return matchUpdate(binary->getOpcode(), binary->getRHS());
      if (isVariable(binary->getRHS()) && binary->getOpcode() == BO_Add)
        return matchUpdate(BO_Add, binary->getLHS());
    }
    if (const auto *choice = dyn_cast<ConditionalOperator>(value)) {
      const bool takesFirst = isVariable(choice->getFalseExpr());
      if (takesFirst || isVariable(choice->getTrueExpr()))
        return matchChoice(choice->getCond(),
                           takesFirst ? choice->getTrueExpr() : choice->getFalseExpr(), takesFirst);
    }
    return isa<CallExpr>(value) ? matchCall(*cast<CallExpr>(value)) : std::nullopt;
  }

private:
  [[nodiscard]] bool isVariable(const Expr *expression) const {
    return nest.variables.find(expression->IgnoreParenImpCasts()) == &variable;
  }

  [[nodiscard]] bool isTerm(const Expr *expression) const {
    bool isClean = expression->getType()->isRealType();
    forEachIn(expression, [&](const Stmt *part) {
      isClean &= targetOf(part) == nullptr && (!isa<Expr>(part) || !isVariable(cast<Expr>(part)));
    });
    return isClean;
  }

  [[nodiscard]] bool areSame(const Expr *left, const Expr *right) const {
    llvm::FoldingSetNodeID first;
    llvm::FoldingSetNodeID second;
    left->IgnoreParenImpCasts()->Profile(first, nest.ast, true);
    right->IgnoreParenImpCasts()->Profile(second, nest.ast, true);
    return first == second;
  }

  [[nodiscard]] Reduction made(Way way, std::vector<std::vector<const Expr *>> terms) const {
    return {way, &variable, whole, std::move(terms)};
  }

  [[nodiscard]] std::optional<Reduction> matchUpdate(BinaryOperatorKind kind,
                                                     const Expr *operand) const {
    if (!isTerm(operand))
      return std::nullopt;
    if (variable.type->isIntegerType() && !variable.type->isEnumeralType() &&
        operand->getType()->isIntegerType() && (kind == BO_Add || kind == BO_Sub))
      return made(Way::Sum, {});
    // Both factors are logged, so that the product is rounded as it would have been.
    if (const BinaryOperator *product = contractedProductIn(operand))
      return made(Way::Replay, {{product->getLHS()}, {product->getRHS()}});
    return made(Way::Replay, {{operand}});
  }

  [[nodiscard]] std::optional<Reduction> matchBranch(const IfStmt &branch) const {
    const Stmt *arm = branch.getThen();
    if (const auto *block = dyn_cast<CompoundStmt>(arm); block != nullptr && block->size() == 1)
      arm = block->body_front();
    const auto *assignment = dyn_cast<BinaryOperator>(arm);
    if (branch.getElse() != nullptr || assignment == nullptr ||
        assignment->getOpcode() != BO_Assign || !isVariable(assignment->getLHS()))
      return std::nullopt;
    return matchChoice(branch.getCond(), assignment->getRHS(), true);
  }

  /// `taken` replaces the variable where the condition has the value `takenIf`.
  [[nodiscard]] std::optional<Reduction> matchChoice(const Expr *condition, const Expr *taken,
                                                     bool takenIf) const {
    const auto *test = dyn_cast<BinaryOperator>(condition->IgnoreParenImpCasts());
    if (test == nullptr || !test->isRelationalOp() || !isTerm(taken))
      return std::nullopt;
    const Expr *compared = isVariable(test->getLHS()) ? test->getRHS() : test->getLHS();
    if (!areSame(compared, taken) ||
        !isVariable(compared == test->getLHS() ? test->getRHS() : test->getLHS()))
      return std::nullopt;
    // A NaN, or a tie between two zeros, must never replace the variable.
    const bool isStrict = takenIf && (test->getOpcode() == BO_LT || test->getOpcode() == BO_GT);
    const bool merges =
        nest.ast.hasSameUnqualifiedType(taken->IgnoreParenImpCasts()->getType(), variable.type) &&
        (isStrict || variable.type->isIntegerType());
    return made(merges ? Way::Extreme : Way::Replay,
                {{compared->IgnoreParenImpCasts(), taken->IgnoreParenImpCasts()}});
  }

  [[nodiscard]] std::optional<Reduction> matchCall(const CallExpr &call) const {
    if (call.getNumArgs() != 2 || call.getDirectCallee()->isDefined())
      return std::nullopt;
    const StringRef name = libraryNameOf(*call.getDirectCallee());
    const Expr *other = call.getArg(isVariable(call.getArg(0)) ? 1 : 0);
    if ((!name.starts_with("fmax") && !name.starts_with("fmin")) || !isTerm(other) ||
        (!isVariable(call.getArg(0)) && !isVariable(call.getArg(1))))
      return std::nullopt;
    // Among magnitudes, no two zeros differ.
    const auto *inner = dyn_cast<CallExpr>(other->IgnoreParens());
    const bool merges = inner != nullptr &&
                        libraryNameOf(*inner->getDirectCallee()).starts_with("fabs") &&
                        nest.ast.hasSameUnqualifiedType(other->getType(), variable.type);
    return made(merges ? Way::Extreme : Way::Replay, {{other}});
  }

  const Variable &variable;
  Nest &nest;
  const Stmt *whole = nullptr;
};

} // namespace

std::vector<Reduction> reductionsOf(const Variable &variable, const Node &loop, Nest &nest) {
  if (!variable.type->isRealType() || variable.type->isBooleanType())
    return {};
  const auto usesIn = [&](const Node &node) {
    return llvm::count_if(nest.usesIn(node),
                          [&](const Use &use) { return use.variable == &variable; });
  };
  std::vector<Reduction> found;
  std::ptrdiff_t explained = 0;
  std::size_t next = loop.begin;
  loop.forEach([&](const Node &node) {
    if (node.begin < next || node.kind == Node::Kind::Block)
      return;
    if (const auto reduction = Matcher(variable, nest).match(node.statement)) {
      found.push_back(*reduction);
      explained += usesIn(node);
      next = node.end;
    }
  });
  const bool areSums =
      llvm::all_of(found, [](const Reduction &each) { return each.way == Way::Sum; });
  return explained == usesIn(loop) && (found.size() == 1 || areSums) ? found
                                                                     : std::vector<Reduction>();
}

} // namespace parloom::nests
