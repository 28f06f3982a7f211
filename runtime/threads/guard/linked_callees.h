// Checks that the functions which a loop calls are the ones that the analysis took them for.
#pragma once

#include "runtime/threads/guard/pages.h"
#include "runtime/threads/loop_abi.h"

#include <span>

namespace parloom::threads::guard {

class LinkedCallees {
public:
  ~LinkedCallees() { pages::release(reached); }

  /// Decides on the first call, since linking does not change.
  bool match(abi::List<abi::Callee> callees);
  /// The summaries whose `reads` the loop must spare. Complete once `match` has returned true.
  [[nodiscard]] std::span<const abi::Summary *const> summaries() const { return {reached, count}; }

private:
  bool matchOne(const abi::Callee &callee);
  bool reach(const abi::Summary *summary);

  bool isDecided = false;
  bool allMatch = false;
  const abi::Summary **reached = nullptr;
  std::size_t count = 0;
};

} // namespace parloom::threads::guard
