// Which functions a distributed loop may call: those whose result depends only on their arguments
// and on global scalars, and that change nothing but errno.
#pragma once

#include "toolchain/nests/common.h"

namespace parloom::nests {

inline constexpr unsigned domainError = 1;
inline constexpr unsigned rangeError = 2;

/// Bytes that a function reads through a pointer, counted from where that points.
struct PointerRead {
  unsigned parameter;
  std::int64_t offset;
  std::int64_t size;

  auto operator<=>(const PointerRead &) const = default;
};

struct Callee {
  /// Continues "it ...". Empty for a pure function.
  std::string impurity;
  double operations = 0;
  unsigned errors = 0;
  std::set<PointerRead> reads;
  bool hasBranches = false;
  /// These four include what it calls.
  std::set<const clang::VarDecl *> globals;
  std::set<const clang::FunctionDecl *> bodies;
  /// Defined in other files, where their purity is established.
  std::map<std::string, const clang::FunctionDecl *> externals;
  /// Taken for libm's, which the link may prove wrong.
  std::set<std::string> libraryCalls;
};

class Callees {
public:
  const Callee &of(const clang::FunctionDecl &function);

private:
  std::map<const clang::FunctionDecl *, Callee> known;
};

/// Without "__builtin_".
llvm::StringRef libraryNameOf(const clang::FunctionDecl &function);

/// A rough count, for one operator.
double operationsOf(const clang::Stmt *statement);

} // namespace parloom::nests
