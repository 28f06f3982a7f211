#pragma once

#include "runtime/common/span.h"

#include <sys/mman.h>

namespace parloom {

/// The kernel takes the faults that the accesses would, and reports those that would raise a
/// signal. Leaves errno changed.
inline bool isAccessible(Span span, bool writes) {
  const Span pages = span.pagesAround();
  return !pages.isEmpty() && madvise(pages.pointer(), pages.size(),
                                     writes ? MADV_POPULATE_WRITE : MADV_POPULATE_READ) == 0;
}

} // namespace parloom
