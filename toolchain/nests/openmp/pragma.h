// The OpenMP directive for one loop whose iterations are independent.
#pragma once

#include "toolchain/nests/planning/phase.h"

namespace parloom::nests {

/// The name and definition of the macro that guards use.
inline constexpr const char *apartName = "APART";
inline constexpr const char *apartDefinition =
    "/* Whether two runs of elements, each given by its first and its last, have no byte in "
    "common. */\n"
    "#define APART(a, a_last, b, b_last) \\\n"
    "  ((__UINTPTR_TYPE__)((a_last) + 1) <= (__UINTPTR_TYPE__)(b) || \\\n"
    "   (__UINTPTR_TYPE__)((b_last) + 1) <= (__UINTPTR_TYPE__)(a))";

struct Directives {
  std::vector<std::string> clauses;
  /// Unless all hold, one thread runs the loop.
  std::vector<std::string> guards;
  /// The statement that must run in the order of the iterations, if any.
  const clang::Stmt *ordered = nullptr;
};

/// Throws Refusal.
Directives directivesFor(Nest &nest, const Phase &phase);

} // namespace parloom::nests
