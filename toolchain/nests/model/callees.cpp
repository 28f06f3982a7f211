#include "toolchain/nests/model/callees.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringSet.h>

using namespace clang;

namespace parloom::nests {
namespace {

constexpr double callOperations = 40;
constexpr double guessedTrips = 8;

bool isOneOf(StringRef name, std::initializer_list<StringRef> names) {
  return llvm::is_contained(names, name) || ((name.ends_with("f") || name.ends_with("l")) &&
                                             llvm::is_contained(names, name.drop_back()));
}

/// With those that the optimizer may call in its place.
std::set<std::string> linkedFormsOf(StringRef name) {
  std::set<std::string> forms{name.str()};
  const auto add = [&](std::initializer_list<std::string> stems) {
    for (const std::string &stem : stems)
      forms.insert(name.ends_with("f") || name.ends_with("l") ? stem + name.back() : stem);
  };
  if (isOneOf(name, {"sin", "cos"}))
    add({"sincos"});
  if (isOneOf(name, {"pow", "exp2"}))
    add({"exp2", "exp10", "ldexp", "sqrt"});
  return forms;
}

std::optional<Callee> libraryFunction(const FunctionDecl &function) {
  static const llvm::StringSet<> mathematical{
#define PARLOOM_DIRECT(name) #name,
#include "runtime/math_functions.def"
#undef PARLOOM_DIRECT
  };
  const StringRef name = libraryNameOf(function);
  const SourceManager &sources = function.getASTContext().getSourceManager();
  if (function.hasAttr<AsmLabelAttr>())
    return std::nullopt;
  // Otherwise it is the program's own, whatever its name. Clang knows a library's by its type too.
  if (name == function.getName() && function.getBuiltinID() == 0 &&
      llvm::none_of(function.redecls(), [&](const FunctionDecl *each) {
        return sources.isInSystemHeader(each->getLocation());
      }))
    return std::nullopt;
  Callee callee;
  callee.operations = 1;
  if (mathematical.contains(name))
    callee.libraryCalls = linkedFormsOf(name);
  if (isOneOf(name, {"abs",        "labs",       "llabs",   "fabs",  "fmin",     "fmax",
                     "copysign",   "floor",      "ceil",    "trunc", "isnan",    "isinf",
                     "isinf_sign", "isfinite",   "signbit", "inf",   "huge_val", "expect",
                     "popcount",   "popcountll", "creal",   "cimag", "conj"}))
    return callee;
  if (!mathematical.contains(name))
    return std::nullopt;
  callee.operations = isOneOf(name, {"sqrt"}) ? 8 : callOperations;
  if (function.getASTContext().getLangOpts().MathErrno)
    callee.errors = isOneOf(name, {"sqrt", "sin", "cos", "tan", "acos", "asin", "fmod"})
                        ? domainError
                    : isOneOf(name, {"exp", "exp2", "expm1", "sinh", "cosh", "hypot", "atan2"})
                        ? rangeError
                        : domainError | rangeError;
  return callee;
}

class Inspector {
public:
  Inspector(const FunctionDecl &function, Callees &callees, Callee &callee)
      : function(function), ast(function.getASTContext()), callees(callees), callee(callee) {}

  void inspect(const Stmt *statement, double times) {
    if (statement == nullptr || isa<UnaryExprOrTypeTraitExpr>(statement))
      return;
    callee.operations += times * operationsOf(statement);
    const auto *binary = dyn_cast<BinaryOperator>(statement);
    callee.hasBranches |= isLoop(statement) || (binary != nullptr && binary->isLogicalOp()) ||
                          isa<IfStmt, SwitchStmt, GotoStmt, AbstractConditionalOperator>(statement);
    if (isa<AsmStmt, IndirectGotoStmt, AtomicExpr, VAArgExpr>(statement))
      reject("has assembly, a computed goto, an atomic operation or variable arguments");
    if (const Expr *target = targetOf(statement); target != nullptr && !isOwn(target))
      reject("writes memory that is not its own");
    if (const auto *expression = dyn_cast<Expr>(statement);
        expression != nullptr && inspect(*expression, times))
      return;
    for (const Stmt *child : statement->children())
      inspect(child, isLoop(statement) ? times * guessedTrips : times);
  }

private:
  /// Returns whether that has covered its parts.
  bool inspect(const Expr &expression, double times) {
    if (expression.getType().isVolatileQualified() || expression.getType()->isAtomicType())
      reject("uses a volatile or atomic object");
    const auto *cast = dyn_cast<CastExpr>(&expression);
    if (cast != nullptr && cast->getCastKind() == CK_LValueToRValue &&
        holdsNoPointer(cast->getType()))
      if (const auto read = readThroughParameter(cast->getSubExpr())) {
        callee.reads.insert(*read);
        return true;
      }
    if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(&expression);
        subscript != nullptr &&
        subscript->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()) {
      inspect(subscript->getBase()->IgnoreParenImpCasts(), times);
      inspect(subscript->getIdx(), times);
      return true;
    }
    if (const auto *call = dyn_cast<CallExpr>(&expression)) {
      inspectCall(*call, times);
      return true;
    }
    if (expression.getType()->isPointerType())
      reject("follows a pointer");
    if (const VarDecl *variable =
            isa<DeclRefExpr>(expression) ? declarationIn(&expression) : nullptr;
        variable != nullptr && variable->hasGlobalStorage())
      inspectGlobal(*variable);
    return false;
  }

  void inspectGlobal(const VarDecl &variable) {
    const QualType type = variable.getType();
    if (type.isConstant(ast) && holdsNoPointer(type))
      return;
    if (!type->isArithmeticType() || !variable.isFileVarDecl() ||
        variable.getTLSKind() != VarDecl::TLS_None)
      reject(fmt::format("uses '{}', which is no constant and no global scalar",
                         variable.getNameAsString()));
    callee.globals.insert(&variable);
  }

  void inspectCall(const CallExpr &call, double times) {
    if (call.isEvaluatable(ast))
      return;
    for (const Expr *argument : call.arguments())
      inspect(argument, times);
    const FunctionDecl *target = call.getDirectCallee();
    if (target == nullptr)
      return reject("calls through a pointer");
    if (target->getCanonicalDecl() == function.getCanonicalDecl())
      return;
    const Callee &inner = callees.of(*target);
    if (!inner.impurity.empty())
      return reject(fmt::format("calls '{}', which {}", target->getNameAsString(), inner.impurity));
    callee.operations += times * inner.operations;
    callee.errors |= inner.errors;
    callee.globals.insert(inner.globals.begin(), inner.globals.end());
    callee.bodies.insert(inner.bodies.begin(), inner.bodies.end());
    callee.externals.insert(inner.externals.begin(), inner.externals.end());
    callee.libraryCalls.insert(inner.libraryCalls.begin(), inner.libraryCalls.end());
  }

  /// For `p->x`, `*p` and `p[2]`, where `p` is a parameter.
  std::optional<PointerRead> readThroughParameter(const Expr *lvalue) const {
    lvalue = lvalue->IgnoreParens();
    const std::int64_t size = ast.getTypeSizeInChars(lvalue->getType()).getQuantity();
    const Expr *base = nullptr;
    std::int64_t offset = 0;
    if (const auto *member = dyn_cast<MemberExpr>(lvalue);
        member != nullptr && !member->refersToBitField()) {
      base = member->getBase();
      offset = static_cast<std::int64_t>(ast.getFieldOffset(member->getMemberDecl()) / 8);
    } else if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(lvalue)) {
      const auto index = subscript->getIdx()->getIntegerConstantExpr(ast);
      base = index && index->isSignedIntN(24) ? subscript->getBase() : nullptr;
      offset = base != nullptr ? index->getExtValue() * size : 0;
    } else if (const auto *unary = dyn_cast<UnaryOperator>(lvalue);
               unary != nullptr && unary->getOpcode() == UO_Deref) {
      base = unary->getSubExpr();
    }
    if (base == nullptr)
      return std::nullopt;
    base = base->IgnoreParenImpCasts();
    if (const auto *parameter = dyn_cast_or_null<ParmVarDecl>(declarationIn(base));
        parameter != nullptr && parameter->getType()->isPointerType())
      return PointerRead{parameter->getFunctionScopeIndex(), offset, size};
    auto outer = base->getType()->isPointerType() ? std::nullopt : readThroughParameter(base);
    return outer ? std::optional<PointerRead>({outer->parameter, outer->offset + offset, size})
                 : outer;
  }

  static bool isOwn(const Expr *lvalue) {
    lvalue = lvalue->IgnoreParenImpCasts();
    if (const auto *member = dyn_cast<MemberExpr>(lvalue))
      return !member->isArrow() && isOwn(member->getBase());
    if (const auto *subscript = dyn_cast<ArraySubscriptExpr>(lvalue))
      return subscript->getBase()->IgnoreParenImpCasts()->getType()->isArrayType() &&
             isOwn(subscript->getBase());
    const VarDecl *variable = declarationIn(lvalue);
    return variable != nullptr && variable->hasLocalStorage();
  }

  void reject(const std::string &impurity) {
    if (callee.impurity.empty())
      callee.impurity = impurity;
  }

  const FunctionDecl &function;
  const ASTContext &ast;
  Callees &callees;
  Callee &callee;
};

Callee externalFunction(const FunctionDecl &function) {
  Callee callee;
  callee.operations = callOperations;
  callee.errors = domainError | rangeError;
  callee.externals.emplace(function.getNameAsString(), &function);
  const SourceManager &sources = function.getASTContext().getSourceManager();
  const FunctionDecl *first = function.getFirstDecl();
  if (function.getBuiltinID() != 0 || sources.isInSystemHeader(first->getLocation()))
    callee.impurity = "is no mathematical function";
  else if (!function.hasPrototype() || first->isLocalExternDecl())
    callee.impurity = "has no prototype outside of functions";
  else if (!llvm::all_of(function.parameters(),
                         [](const ParmVarDecl *each) { return holdsNoPointer(each->getType()); }))
    callee.impurity = "is in another file, and takes a pointer";
  return callee;
}

} // namespace

const Callee &Callees::of(const FunctionDecl &function) {
  const auto [entry, isNew] = known.try_emplace(function.getCanonicalDecl());
  if (!isNew)
    return entry->second;
  // What a function that leads back here finds.
  entry->second.impurity = "calls itself through another function";
  const FunctionDecl *definition = function.getDefinition();
  Callee callee;
  if (definition != nullptr) {
    callee.bodies.insert(definition);
    Inspector(*definition, *this, callee).inspect(definition->getBody(), 1);
  } else {
    callee = libraryFunction(function).value_or(externalFunction(function));
  }
  if (callee.impurity.empty() && (function.isVariadic() || function.isWeak() ||
                                  function.isMultiVersion() || function.hasAttr<TargetAttr>()))
    callee.impurity = "is weak, variadic or built for a particular processor";
  if (callee.impurity.empty() && !holdsNoPointer(function.getReturnType()))
    callee.impurity = "returns no number";
  return entry->second = std::move(callee);
}

StringRef libraryNameOf(const FunctionDecl &function) {
  StringRef name = function.getName();
  name.consume_front("__builtin_");
  return name;
}

double operationsOf(const Stmt *statement) {
  if (const auto *binary = dyn_cast<BinaryOperator>(statement)) {
    const BinaryOperatorKind kind = binary->getOpcode();
    if (kind == BO_Div || kind == BO_Rem || kind == BO_DivAssign || kind == BO_RemAssign)
      return 6;
    return binary->getType()->isFloatingType() || !binary->isAdditiveOp() ? 0.7 : 0.2;
  }
  return isa<ArraySubscriptExpr>(statement) ? 0.4 : isa<IfStmt>(statement) ? 2 : 0;
}

} // namespace parloom::nests
