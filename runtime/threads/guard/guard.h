// Decides, with the numbers of one entry, whether a loop's iterations are independent.
#pragma once

#include "runtime/threads/loop_abi.h"

namespace parloom::threads {

/// What the guard keeps of one loop between entries. Null at first.
struct GuardMemory;

inline constexpr std::int64_t allConditionsHold = -1;

/// Returns the number of a condition that could not be shown to hold, or allConditionsHold.
/// One thread at a time may ask about a loop. May change errno, but no floating-point flag.
std::int64_t findFailedCondition(const abi::Loop &loop, std::uint64_t trips,
                                 const std::int64_t *parameters, GuardMemory *&memory);

/// A program keeps that memory to its end; tests make many loops.
void freeGuardMemory(GuardMemory *memory);

} // namespace parloom::threads
