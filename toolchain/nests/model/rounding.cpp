#include "toolchain/nests/model/rounding.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>

using namespace clang;

namespace parloom::nests {
namespace {

/// Stores to a larger array are not followed to its loads.
constexpr std::uint64_t largestFoldedArray = 64;

bool isFollowed(const ArraySubscriptExpr &element, const ASTContext &ast) {
  const QualType type = element.getBase()->IgnoreParenImpCasts()->getType();
  const ConstantArrayType *array = ast.getAsConstantArrayType(type);
  return element.getIdx()->isEvaluatable(ast) ||
         (array != nullptr &&
          (type.isConstant(ast) || ast.getConstantArrayElementCount(array) <= largestFoldedArray));
}

/// The variable or member that an lvalue is, or is an element of. Null behind other pointers.
const Decl *memberOrVariableOf(const Expr *lvalue) {
  lvalue = lvalue->IgnoreParenImpCasts();
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(lvalue))
    return memberOrVariableOf(element->getBase());
  const auto *member = dyn_cast<MemberExpr>(lvalue);
  return member != nullptr ? static_cast<const Decl *>(member->getMemberDecl())
                           : declarationIn(lvalue);
}

} // namespace

const BinaryOperator *contractedProductIn(const Expr *operand) {
  operand = operand->IgnoreParens();
  if (const auto *cast = dyn_cast<CastExpr>(operand);
      cast != nullptr && cast->getCastKind() == CK_NoOp)
    return contractedProductIn(cast->getSubExpr());
  if (const auto *sign = dyn_cast<UnaryOperator>(operand);
      sign != nullptr && (sign->getOpcode() == UO_Minus || sign->getOpcode() == UO_Plus))
    return contractedProductIn(sign->getSubExpr());
  const auto *product = dyn_cast<BinaryOperator>(operand);
  return product != nullptr && product->getOpcode() == BO_Mul &&
                 product->getType()->isRealFloatingType()
             ? product
             : nullptr;
}

Rounding::Rounding(ASTContext &ast)
    : ast(ast), hasFusedMultiply(ast.getTargetInfo().hasFeature("fma") ||
                                 ast.getTargetInfo().hasFeature("fma4")) {
  for (const Decl *declaration : ast.getTranslationUnitDecl()->decls()) {
    const auto *variable = dyn_cast<VarDecl>(declaration);
    if (variable != nullptr && variable->hasInit() &&
        (variable->getType().isConstant(ast) || !variable->isExternallyVisible()))
      definitions.emplace(variable->getCanonicalDecl(),
                          Definition{variable->getInit(), nullptr, variable->getLocation()});
    if (const auto *function = dyn_cast<FunctionDecl>(declaration);
        function != nullptr && function->doesThisDeclarationHaveABody())
      collect(function->getBody(), nullptr, function->getCanonicalDecl());
    else if (variable != nullptr)
      collect(variable->getInit(), nullptr, nullptr);
  }
}

void Rounding::collect(const Stmt *statement, const Expr *bound, const FunctionDecl *function) {
  if (statement == nullptr)
    return;
  const SourceLocation where = statement->getBeginLoc();
  if (const auto *declarations = dyn_cast<DeclStmt>(statement))
    for (const Decl *declaration : declarations->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration);
          variable != nullptr && variable->hasInit())
        definitions.emplace(variable, Definition{variable->getInit(), bound, where});
  if (const auto *assignment = dyn_cast<BinaryOperator>(statement);
      assignment != nullptr && assignment->isAssignmentOp()) {
    definitions.emplace(memberOrVariableOf(assignment->getLHS()),
                        Definition{assignment->getRHS(), bound, where});
  }
  if (const auto *result = dyn_cast<ReturnStmt>(statement);
      result != nullptr && result->getRetValue() != nullptr)
    definitions.emplace(function, Definition{result->getRetValue(), nullptr, where});
  if (const auto *list = dyn_cast<InitListExpr>(statement);
      list != nullptr && list->getType()->isStructureType())
    for (const auto [field, value] :
         llvm::zip(list->getType()->getAsRecordDecl()->fields(), list->inits()))
      definitions.emplace(field, Definition{value, nullptr, where});
  if (const auto *call = dyn_cast<CallExpr>(statement))
    if (const FunctionDecl *callee = call->getDirectCallee();
        callee != nullptr && callee->isDefined())
      for (const auto [parameter, argument] :
           llvm::zip(callee->getDefinition()->parameters(), call->arguments())) {
        definitions.emplace(parameter, Definition{argument, nullptr, parameter->getLocation()});
        if (const auto *address = dyn_cast<UnaryOperator>(argument->IgnoreParenCasts());
            address != nullptr && address->getOpcode() == UO_AddrOf)
          passed.insert(memberOrVariableOf(address->getSubExpr()));
      }
  const auto *loop = dyn_cast<ForStmt>(statement);
  for (const Stmt *child : statement->children())
    collect(child, loop != nullptr && child == loop->getInit() ? loop->getCond() : bound, function);
}

bool Rounding::mayBeConstant(const Expr *expression) {
  expression = expression->IgnoreParens();
  if (const VarDecl *variable = declarationIn(expression))
    return mayBeConstant(*variable, expression->getBeginLoc());
  if (const auto *member = dyn_cast<MemberExpr>(expression)) {
    // Not in an element of a large array.
    const Expr *base = member->getBase()->IgnoreParenImpCasts();
    while (isa<MemberExpr>(base))
      base = cast<MemberExpr>(base)->getBase()->IgnoreParenImpCasts();
    const auto *element = dyn_cast<ArraySubscriptExpr>(base);
    return (element == nullptr || isFollowed(*element, ast)) &&
           mayBeConstant(*member->getMemberDecl(), member->getBeginLoc());
  }
  if (const auto *call = dyn_cast<CallExpr>(expression)) {
    const FunctionDecl *callee = call->getDirectCallee();
    if (callee != nullptr && callee->isDefined())
      return mayBeConstant(*callee->getCanonicalDecl(), call->getBeginLoc());
    return callee != nullptr && callee->getBuiltinID() != 0 &&
           llvm::all_of(call->arguments(), [&](const Expr *each) { return mayBeConstant(each); });
  }
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expression);
      element != nullptr && !isFollowed(*element, ast))
    return false;
  return isa<UnaryExprOrTypeTraitExpr>(expression) ||
         llvm::all_of(expression->children(), [&](const Stmt *child) {
           return isa<Expr>(child) && mayBeConstant(cast<Expr>(child));
         });
}

bool Rounding::mayBeConstant(const Decl &holder, SourceLocation use) {
  if (!open.insert(&holder).second)
    return true;
  const SourceManager &sources = ast.getSourceManager();
  bool isAnyConstant = false;
  bool isAnyVarying = false;
  bool isAnyZero = false;
  bool lastOneVaries = false;
  bool isLastInNest = false;
  const auto *variable = dyn_cast<VarDecl>(&holder);
  const bool isLocal = variable != nullptr && variable->hasLocalStorage() &&
                       !isa<ParmVarDecl>(variable) && variable->getType()->isScalarType();
  for (auto [each, end] = definitions.equal_range(&holder); each != end; ++each) {
    const auto &[value, bound, where] = each->second;
    // A counter becomes a constant only where its loop has a constant number of iterations.
    const bool isConstant = mayBeConstant(value) && (bound == nullptr || mayBeConstant(bound));
    llvm::APFloat number(0.0);
    const bool isZero = value->getType()->isRealFloatingType() &&
                        value->EvaluateAsFloat(number, ast) && number.isZero();
    isAnyZero |= isZero;
    isAnyConstant |= isConstant && !isZero;
    isAnyVarying |= !isConstant;
    if (isLocal && sources.isBeforeInTranslationUnit(where, use)) {
      lastOneVaries = !isConstant;
      isLastInNest = sources.isPointWithin(where, nestRange.getBegin(), nestRange.getEnd());
    }
  }
  open.erase(&holder);
  // A sum that starts from zero is exact in its first step.
  const bool result = passed.contains(&holder) ||
                      (!lastOneVaries && (isAnyConstant || (isAnyZero && !isAnyVarying)));
  sawHidden |=
      result && hidden.contains(&holder) && (!isLocal || isLastInNest || passed.contains(&holder));
  return result;
}

bool Rounding::mayFoldInexactly(const Expr *factor) {
  llvm::APFloat number(0.0);
  const bool isPowerOfTwo = factor->EvaluateAsFloat(number, ast) && number.getExactInverse(nullptr);
  return !isPowerOfTwo && mayBeConstant(factor);
}

const char *Rounding::hazardIn(const Stmt *statement) {
  const auto *expression = dyn_cast<Expr>(statement);
  if (expression == nullptr || !isa<BinaryOperator, CallExpr>(expression) ||
      !expression->getType()->isRealFloatingType() || expression->isEvaluatable(ast))
    return nullptr;
  const auto isLiteral = [&](const Expr *part) { return part->isEvaluatable(ast); };
  if (const auto *call = dyn_cast<CallExpr>(expression)) {
    const FunctionDecl *callee = call->getDirectCallee();
    if (callee == nullptr || callee->isDefined() || callee->getBuiltinID() == 0)
      return nullptr;
    const StringRef name = libraryNameOf(*callee);
    const auto isHidden = [&](const Expr *argument) {
      return !isLiteral(argument) && mayBeConstant(argument);
    };
    if (name.starts_with("pow") && llvm::any_of(call->arguments(), isHidden))
      return "calls pow with an operand";
    if ((name.starts_with("fmin") || name.starts_with("fmax")) && isHidden(call->getArg(0)) &&
        !mayBeConstant(call->getArg(1)) && definitions.count(declarationIn(call->getArg(0))) < 2)
      return "calls fmin or fmax with a first operand";
    const bool isExact = name == "sqrtf" || name == "fabsf" || name == "floorf" || name == "ceilf";
    return call->getType()->isSpecificBuiltinType(BuiltinType::Float) && !isExact &&
                   !llvm::all_of(call->arguments(), isLiteral) && mayBeConstant(call)
               ? "calls a single-precision function with operands"
               : nullptr;
  }
  const auto &sum = *cast<BinaryOperator>(expression);
  if (ast.getLangOpts().getDefaultFPContractMode() == LangOptions::FPM_Off ||
      (!sum.isAdditiveOp() && sum.getOpcode() != BO_AddAssign && sum.getOpcode() != BO_SubAssign))
    return nullptr;
  for (const auto &[side, other] :
       {std::pair(sum.getLHS(), sum.getRHS()), {sum.getRHS(), sum.getLHS()}})
    if (const BinaryOperator *product = contractedProductIn(side)) {
      const auto isWhole = [](const Expr *factor) {
        return factor->IgnoreParenCasts()->getType()->isIntegerType();
      };
      const bool isExact = isWhole(product->getLHS()) && isWhole(product->getRHS()) &&
                           !product->getType()->isSpecificBuiltinType(BuiltinType::Float);
      // Literal factors fold alike in both programs. Without FMA, so does any product alone.
      if (!isExact && mayFoldInexactly(product->getLHS()) && mayFoldInexactly(product->getRHS()) &&
          (hasFusedMultiply ? !isLiteral(product) : mayBeConstant(other)))
        return "computes a*b+c from operands";
      break;
    }
  return nullptr;
}

void Rounding::check(const Nest &nest, Callees &callees) {
  const auto checkAll = [&](const Stmt *code, bool onlyThroughHidden) {
    forEachIn(code, [&](const Stmt *statement) {
      sawHidden = false;
      if (const char *hazard = hazardIn(statement);
          hazard != nullptr && (sawHidden || !onlyThroughHidden))
        refuse(
            "rounding",
            fmt::format("{} that may be constant, which Clang would round in another way", hazard),
            statement);
    });
  };
  // The function grows, and so may no longer be inlined.
  nestRange = nest.loop.getSourceRange();
  hidden = {nest.function.param_begin(), nest.function.param_end()};
  hidden.insert(nest.function.getCanonicalDecl());
  for (const Variable &variable : nest.variables.all())
    if (variable.isExposed || variable.isWritten || variable.type->isArrayType())
      hidden.insert(variable.members.empty() ? static_cast<const Decl *>(variable.root)
                                             : variable.members.back());
  forEachIn(&nest.loop, [&](const Stmt *statement) {
    if (const auto *call = dyn_cast<CallExpr>(statement);
        call != nullptr && call->getDirectCallee() != nullptr)
      for (const FunctionDecl *body : callees.of(*call->getDirectCallee()).bodies)
        hidden.insert(body->param_begin(), body->param_end());
  });
  checkAll(&nest.loop, false);
  for (const Decl *declaration : ast.getTranslationUnitDecl()->decls())
    if (const auto *function = dyn_cast<FunctionDecl>(declaration);
        function != nullptr && function->doesThisDeclarationHaveABody())
      checkAll(function->getBody(), true);
}

} // namespace parloom::nests
