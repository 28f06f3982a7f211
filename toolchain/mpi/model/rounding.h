// LLVM folds a*b+c and some library calls in its own way when their operands are constants, and not
// as the processor would. Distribution hides constants from it, so such code must stay as it is.
#pragma once

#include "toolchain/mpi/model/callees.h"

namespace parloom::mpi {

class Rounding {
public:
  explicit Rounding(clang::ASTContext &ast);

  /// Throws Refusal if the loop, what it calls, or the function around it might round otherwise.
  void check(const clang::FunctionDecl &function, const clang::Stmt &loop, Callees &callees);

private:
  struct Definition {
    const clang::Expr *value;
    /// For a counter, the condition of its loop.
    const clang::Expr *bound;
    clang::SourceLocation where;
  };

  void collect(const clang::Stmt *statement, const clang::Expr *bound);
  bool mayBeConstant(const clang::Expr *expression);
  bool mayBeConstant(const clang::VarDecl &variable, clang::SourceLocation use);
  bool mayFoldInexactly(const clang::Expr *factor);
  const char *hazardIn(const clang::Stmt *statement);

  clang::ASTContext &ast;
  bool hasFusedMultiply;
  std::multimap<const clang::VarDecl *, Definition> definitions;
  std::set<const clang::VarDecl *> open;
  bool sawParameter = false;
};

/// The product that Clang fuses with an addition of which this is an operand, or null.
const clang::BinaryOperator *contractedProductIn(const clang::Expr *operand);

} // namespace parloom::mpi
