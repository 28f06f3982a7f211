// The variables of a nest. A member such as `grid->width` counts as one if the nest does not change
// the pointers that lead to it.
#pragma once

#include "toolchain/nests/common.h"

#include <deque>

namespace parloom::nests {

struct Variable {
  const clang::VarDecl *root = nullptr;
  std::vector<const clang::FieldDecl *> members;
  clang::QualType type;
  /// As the source writes it; as a generated loop does; and among the nest's copies, where no two
  /// have one name.
  std::string path;
  std::string name;
  std::string field;
  /// The pointers that lead to it, outermost first.
  std::vector<const Variable *> links;

  /// The nest's statement that declares it, if any.
  const clang::DeclStmt *declaration = nullptr;
  bool isWritten = false;
  /// Code outside the function, or a pointer, may reach it.
  bool isExposed = false;
  /// A pointer that takes turns with others in pointing to the nest's arrays.
  bool isSwapped = false;

  [[nodiscard]] bool isAddress() const { return type->isPointerType() || type->isArrayType(); }
  /// What one subscript of an address gives.
  [[nodiscard]] clang::QualType element(const clang::ASTContext &context) const {
    return type->isPointerType() ? type->getPointeeType()
                                 : context.getAsArrayType(type)->getElementType();
  }
};

/// `to = from`, for two pointers.
struct PointerCopy {
  const Variable *to;
  const Variable *from;
};

class Variables {
public:
  Variables(const clang::FunctionDecl &function, const clang::Stmt &nest);

  /// The one that an lvalue names, if any.
  Variable *find(const clang::Expr *lvalue);
  Variable &of(const clang::VarDecl &declaration);
  std::optional<PointerCopy> copyIn(const clang::Stmt *statement);
  /// Those that the statement may change, or declares.
  std::set<const Variable *> writtenIn(const clang::Stmt *statement);

  /// Whether the source has no such identifier.
  [[nodiscard]] bool isFree(const std::string &name) const;
  [[nodiscard]] const std::deque<Variable> &all() const { return variables; }

private:
  Variable &add(Variable variable);
  Variable *memberOf(const clang::MemberExpr &member);
  void findSwaps(const clang::Stmt &nest);

  const clang::ASTContext &context;
  std::map<const clang::VarDecl *, const clang::DeclStmt *> locals;
  std::set<const clang::VarDecl *> addressesTaken;
  std::set<const clang::Decl *> assigned;
  std::deque<Variable> variables;
};

} // namespace parloom::nests
