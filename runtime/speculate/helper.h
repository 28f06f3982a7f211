// The life of a helper: predict the state at its start, run its stretch, publish the record.
#pragma once

#include "runtime/speculate/record.h"

namespace parloom::speculate {

struct Assignment {
  const abi::Region *region;
  abi::Frame *frame;
  /// Where the program is.
  std::int32_t checkpoint;
  std::int64_t iteration;
  /// The first iteration of the stretch.
  std::int64_t start;
  Record *record;
  std::uintptr_t heapBegin;
};

/// Takes an Assignment. Runs in the helper.
[[noreturn]] void runHelper(void *assignment);

/// Whether the bytes are the running tail's own locals. Stops if they are its callers'.
bool isOnTailsStack(Span span);

} // namespace parloom::speculate
