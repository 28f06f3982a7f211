// Answers the guards with which tracked code chooses a version that has fewer checks.
#pragma once

#include "runtime/abi.h"
#include "runtime/speculate/storage.h"

extern "C" __attribute__((visibility("default"))) parloom::abi::PrivateSpans __parloom_private;

namespace parloom::speculate {

/// Whether a guard may make inputs of settings that its loop perhaps never reads.
extern bool readsSettingsAhead;

/// Whether nothing in the object at this address needs tracking. Tracked code makes the same test.
inline bool isInPrivateBlock(const void *address) {
  const auto &[heapBegin, heapSize, stackBegin, stackSize] = __parloom_private;
  return addressOf(address) - heapBegin < heapSize || addressOf(address) - stackBegin < stackSize;
}

/// Whether the bytes need no more tracking for a read or a write in a body.
bool isReady(Span span, bool writes);

/// Call when a body's bytes stop being its own.
void forgetReadyRanges(Span span);

/// Call after the mode changes, or the lent part of the heap grows.
void publishPrivateSpans();

} // namespace parloom::speculate
