// LLVM folds a*b+c and some library calls in its own way when their operands are constants, and not
// as the processor would. Distribution hides constants from it, so such code must stay as it is.
#pragma once

#include "toolchain/nests/model/callees.h"
#include "toolchain/nests/model/nest.h"

namespace parloom::nests {

class Rounding {
public:
  explicit Rounding(clang::ASTContext &ast);

  /// Throws Refusal if the nest, what it calls, or code that uses its variables might round
  /// otherwise.
  void check(const Nest &nest, Callees &callees);

private:
  struct Definition {
    const clang::Expr *value;
    /// For a counter, the condition of its loop.
    const clang::Expr *bound;
    clang::SourceLocation where;
  };

  void collect(const clang::Stmt *statement, const clang::Expr *bound,
               const clang::FunctionDecl *function);
  bool mayBeConstant(const clang::Expr *expression);
  bool mayBeConstant(const clang::Decl &holder, clang::SourceLocation use);
  bool mayFoldInexactly(const clang::Expr *factor);
  const char *hazardIn(const clang::Stmt *statement);

  clang::ASTContext &ast;
  bool hasFusedMultiply;
  /// Of variables, of members whatever struct they are in, and of the results of functions.
  std::multimap<const clang::Decl *, Definition> definitions;
  /// Those that a function of this file can set through a pointer.
  std::set<const clang::Decl *> passed;
  std::set<const clang::Decl *> open;

  /// Those whose constants the nest would hide from the code around it, and whether one was met.
  std::set<const clang::Decl *> hidden;
  clang::SourceRange nestRange;
  bool sawHidden = false;
};

/// The product that Clang fuses with an addition of which this is an operand, or null.
const clang::BinaryOperator *contractedProductIn(const clang::Expr *operand);

} // namespace parloom::nests
