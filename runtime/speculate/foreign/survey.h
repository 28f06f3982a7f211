// Decides which of a new helper's memory the guard covers.
#pragma once

#include "runtime/speculate/storage.h"

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

/// Keeps the helper's later mappings, which are not guarded, away from where the program may put
/// its own. Otherwise a dangling pointer that is valid again in the program could lead to them.
void reserveGaps(const char *maps);

/// Fills `state.ranges`.
void findGuardedRanges(const char *maps, Span signalStack);

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
