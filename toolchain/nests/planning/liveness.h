#pragma once

#include "toolchain/nests/model/variables.h"

#include <clang/Analysis/CFG.h>

namespace parloom::nests {

class Liveness {
public:
  explicit Liveness(const clang::FunctionDecl &function);

  /// Whether the value that the variable has when a `for` loop ends may be read.
  [[nodiscard]] bool isLiveAfter(const Variable &variable, const clang::Stmt &loop) const;

private:
  std::unique_ptr<clang::CFG> graph;
  /// The names that `=` assigns to, which are not read.
  std::set<const clang::Stmt *> targets;
  bool returnsTwice = false;
};

} // namespace parloom::nests
