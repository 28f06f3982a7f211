// Prints the program's own statements again. Macros are expanded, and no operation changes.
#pragma once

#include "toolchain/nests/model/nest.h"
#include "toolchain/nests/text/code.h"

namespace parloom::nests {

/// Such as "double (*name)[8]". Throws Refusal for a type that has no name outside the function.
std::string declarationOf(clang::QualType type, const std::string &name,
                          const clang::ASTContext &ast);

class SourceText : private clang::PrinterHelper {
public:
  /// With a `prefix` such as "v->", variables are the nest's copies, and are not declared.
  explicit SourceText(Nest &nest, std::string prefix = "")
      : nest(nest), prefix(std::move(prefix)) {}

  std::string expression(const clang::Expr *expression);
  void statement(const clang::Stmt *statement, Code &code);
  /// Without the braces of a block.
  void contents(const clang::Stmt *statement, Code &code);

  std::map<const clang::Expr *, std::string> replacedExpressions;
  std::map<const clang::Stmt *, Code> replacedStatements;
  /// Its variables have been declared already.
  const clang::Stmt *assigningDeclaration = nullptr;

private:
  bool handledStmt(clang::Stmt *statement, llvm::raw_ostream &out) override;
  std::optional<std::string> specialForm(const clang::Expr &part);
  /// One for each variable, without semicolons.
  std::vector<std::string> declarations(const clang::DeclStmt &statement);
  void loop(const clang::ForStmt &loop, Code &code);
  void nested(const std::string &head, const clang::Stmt *body, Code &code);

  Nest &nest;
  std::string prefix;
};

} // namespace parloom::nests
