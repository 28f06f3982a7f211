// What all parts of the plugin for loop nests use.
#pragma once

#include "feedback/formats/nest_survey.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <fmt/format.h>
#include <isl/isl-noexceptions.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace parloom::nests {

/// Why a nest stays serial. `reason` continues "line N ...".
struct Refusal {
  const char *id;
  std::string reason;
  clang::SourceLocation where;
};

[[noreturn]] inline void refuse(const char *id, std::string reason, const clang::Stmt *where) {
  throw Refusal{id, std::move(reason),
                where != nullptr ? where->getBeginLoc() : clang::SourceLocation()};
}

/// isl gives up with an error when it has done too much.
inline bool holds(const isl::boolean &answer) {
  if (answer.is_error())
    refuse("too-complex", "has bounds and subscripts that are too complex to analyze", nullptr);
  return answer.is_true();
}

/// Runs an analysis of the loop. A refusal goes into the verdict.
void withIsl(NestVerdict &verdict, const clang::Stmt &loop, const clang::ASTContext &ast,
             llvm::function_ref<void(isl::ctx)> analyze);

std::vector<const clang::FunctionDecl *> functionsOfMainFile(const clang::ASTContext &ast);

/// Calls `visit` for the statement and all in it, parents first.
template <typename Visit> void forEachIn(const clang::Stmt *statement, const Visit &visit) {
  if (statement == nullptr)
    return;
  visit(statement);
  for (const clang::Stmt *child : statement->children())
    forEachIn(child, visit);
}

/// What an assignment, ++ or -- changes. Null for other statements.
inline const clang::Expr *targetOf(const clang::Stmt *statement) {
  if (const auto *binary = llvm::dyn_cast<clang::BinaryOperator>(statement))
    return binary->isAssignmentOp() ? binary->getLHS()->IgnoreParens() : nullptr;
  const auto *unary = llvm::dyn_cast<clang::UnaryOperator>(statement);
  return unary != nullptr && unary->isIncrementDecrementOp() ? unary->getSubExpr()->IgnoreParens()
                                                             : nullptr;
}

/// Null unless the expression just names a variable.
inline const clang::VarDecl *declarationIn(const clang::Expr *expression) {
  const auto *name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(
      expression != nullptr ? expression->IgnoreParenImpCasts() : nullptr);
  return name != nullptr ? llvm::dyn_cast<clang::VarDecl>(name->getDecl()->getCanonicalDecl())
                         : nullptr;
}

inline bool isLoop(const clang::Stmt *statement) {
  return llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(statement);
}

/// Whether a value of this type means the same on every rank.
inline bool holdsNoPointer(clang::QualType type) {
  const clang::Type *element = type->getBaseElementTypeUnsafe();
  const clang::RecordDecl *record = element->getAsRecordDecl();
  if (record == nullptr)
    return element->isArithmeticType();
  return llvm::all_of(record->fields(), [](const clang::FieldDecl *field) {
    return holdsNoPointer(field->getType());
  });
}

} // namespace parloom::nests
