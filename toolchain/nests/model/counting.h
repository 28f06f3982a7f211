// Recognizes the header of a loop that counts.
#pragma once

#include "toolchain/nests/model/variables.h"

namespace parloom::nests {

/// One of the conditions, joined by &&, under which the loop goes on.
struct Bound {
  /// With the counter on the left.
  clang::BinaryOperatorKind relation;
  const clang::Expr *counter;
  const clang::Expr *limit;
};

struct CountingHeader {
  const Variable *counter;
  std::int64_t step;
  std::vector<Bound> bounds;
  bool isPlain;
};

/// Nothing unless only the increment changes the counter, by a constant.
std::optional<CountingHeader> countingHeaderOf(const clang::Stmt &statement, Variables &variables,
                                               const clang::ASTContext &ast);

} // namespace parloom::nests
