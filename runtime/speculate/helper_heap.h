// The malloc family as a helper serves it.
#pragma once

#include "runtime/speculate/record.h"

namespace parloom::speculate {

/// Takes over the heap. Bodies allocate from `begin` on.
void installHelperHeap(std::uintptr_t begin);

/// The bodies' blocks that the running tail has freed. They are reused once the tail is logged.
extern Array<std::uintptr_t> freedByTail;
void releaseStretchBlock(void *block);

/// Loads a pointer that a body only tests for null, frees or reallocates. May return a handle.
void *bodyLoadsOwner(void **place);

/// Where the zone's lanes begin. Below them is each helper's heap for predictions and tails.
inline constexpr std::uintptr_t firstLane = heap::zoneBegin + (std::uintptr_t{4} << 30);

} // namespace parloom::speculate
