// The recompilation test. After an edit, what was learnt about a procedure still holds unless it
// changed, the aliases at its entry grew, the MOD or USE set of one of its calls grew, or the
// constants at its entry shrank.
#pragma once

#include "feedback/incremental/propagation.h"

#include <optional>

namespace parloom {

/// Each answer is a reason in the user's names, or nothing. Procedures must be in both versions.
class RecompilationTest {
public:
  using Reason = std::optional<std::string>;

  RecompilationTest(const Program &before, const Program &after)
      : before(before), after(after), old(before), now(after) {}

  /// By key, the procedures of the later version that must be redone, and the first reason.
  [[nodiscard]] std::map<std::string, std::string> named() const;

  /// Its instructions, or the initial value of a global that they name.
  [[nodiscard]] Reason change(const std::string &key) const;
  [[nodiscard]] Reason changedInitializer(const CodeSummary &code) const;
  [[nodiscard]] Reason grownAliases(const std::string &key) const;
  [[nodiscard]] Reason lostConstant(const std::string &key) const;
  /// For two versions of the same calls.
  [[nodiscard]] Reason grownEffects(const std::vector<CallSummary> &earlier,
                                    const std::vector<CallSummary> &later) const;

  const Program &before;
  const Program &after;

private:
  [[nodiscard]] bool isAsBefore(const CallSummary &earlier, const CallSummary &later) const;

  Propagation old;
  Propagation now;
};

} // namespace parloom
