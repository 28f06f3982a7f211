// Tells whether the program may still touch pages that a helper could.
//
// The program may protect a page after the fork. It must then fault in plain code, after just the
// output that precedes the fault, and not while it checks or applies a record.
#pragma once

#include "runtime/common/accessible.h"

namespace parloom::speculate {

class PageAccess {
public:
  /// Call whenever plain code has run.
  void forget() { std::ranges::fill(known, 0); }

  /// Remembers the answer for single pages.
  bool allows(Span span, bool writes) {
    const Span pages = span.pagesAround();
    std::uintptr_t &slot = known[pages.begin / pageSize % std::size(known)];
    const std::uintptr_t key = pages.begin + (writes ? 2 : 1);
    if (pages.size() == pageSize && slot == key)
      return true;
    if (!isAccessible(span, writes))
      return false;
    slot = key;
    return true;
  }

private:
  std::uintptr_t known[256] = {};
};

} // namespace parloom::speculate
