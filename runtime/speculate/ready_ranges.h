// Answers the guards with which tracked code chooses a version that has fewer checks.
#pragma once

#include "runtime/speculate/storage.h"

namespace parloom::speculate {

/// Whether a guard may make inputs of settings that its loop perhaps never reads.
extern bool readsSettingsAhead;

/// Whether the bytes need no more tracking for a read or a write in a body.
bool isReady(Span span, bool writes);

/// Call when a body's bytes stop being its own.
void forgetReadyRanges(Span span);

/// Call after the mode changes, or the lent part of the heap grows.
void publishPrivateSpans();

} // namespace parloom::speculate
