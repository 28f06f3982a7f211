// Page protection on rank 0, by which serial code's use of a distributed array is noticed.
// Between nests, a page with bytes that only other ranks hold is closed, and one with bytes of
// which they have copies is read-only. Only the agent changes this, while the program waits.
#pragma once

#include "runtime/mpi/span_map.h"

namespace parloom::mpi {

/// For the agent, until `closeAfterNest`.
void openForNest(Span span);
/// Protects these pages as the directory demands, and the other opened ones as they were.
void closeAfterNest(const std::vector<Span> &leftOut);

/// After rank 0 has got these pages' contents.
void allowReading(Span span);
void allowAll(Span span);
/// For pages that are no longer mapped.
void forgetProtection(Span span);

std::vector<Span> guardedSpans(Span within);

// These allocate nothing, so a signal handler may call them.
bool anyPageIsGuarded();
bool isGuardedAgainst(Span span, bool writes);

} // namespace parloom::mpi
