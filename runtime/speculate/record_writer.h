// A helper's side of its record.
#pragma once

#include "runtime/speculate/record.h"

namespace parloom::speculate {

extern Record *ownRecord;

/// Returns the event's data, for the caller to fill.
void *logEvent(EventKind kind, std::uintptr_t address, std::size_t size);

/// Logs bytes with the given values, as part of the last event if they continue it.
void logBytes(EventKind kind, std::uintptr_t address, std::size_t size, const void *values);

/// Logs bytes with their present values.
inline void logBytes(EventKind kind, std::uintptr_t address, std::size_t size) {
  logBytes(kind, address, size, pointerTo(address));
}

/// Call in order of address, after the last event.
void logFootprint(Footprint footprint);

/// Tells the program, and ends the helper.
[[noreturn]] void endHelper(Outcome outcome);

} // namespace parloom::speculate
