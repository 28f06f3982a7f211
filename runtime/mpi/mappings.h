// How rank 0's memory is mapped, apart from the runtime's own protection.
#pragma once

#include "runtime/mpi/span_map.h"

namespace parloom::mpi {

/// Each is better than the one before.
enum class Mapping : std::uint8_t { Unreadable, Special, Ordinary };

/// Ordinary memory is private, writable and not executable.
Mapping worstMappingIn(Span span);

/// Call when the program may have changed a mapping unobserved.
void forgetMappings(Span span = everything);

} // namespace parloom::mpi
