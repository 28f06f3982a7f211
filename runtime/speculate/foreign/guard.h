// Changes the protection of the guarded ranges.
#pragma once

#include "runtime/speculate/foreign/state.h"

#pragma GCC visibility push(hidden)
namespace parloom::speculate::foreign {

inline constexpr const char *cannotGuard = "cannot protect memory from a library";

/// Stops the stretch, whether the guard is up or not.
[[noreturn]] void giveUp(const char *reason);

/// The range whose guard denied this access. Gives up if the program would have faulted too.
const GuardedRange &rangeDenying(std::uintptr_t address, int access);

void setProtection(Span pages, int protection);

/// Has the guard cover these pages when it is next raised.
void closeLater(const GuardedRange &pages);
void raiseGuard();

/// While the guard is down, lets the runtime and tracked code past a fault.
void openAround(std::uintptr_t address, int access);

} // namespace parloom::speculate::foreign
#pragma GCC visibility pop
