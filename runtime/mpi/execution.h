// Runs one entry of a nest. All ranks do this together.
#pragma once

#include "runtime/mpi/entry.h"

namespace parloom::mpi {

/// The sums over all ranks. Complete only on rank 0.
struct Outcome {
  /// As the last statement that set it left it, or 0.
  int error = 0;
  std::uint32_t floatFlags = 0;
  std::uint64_t steps = 0;
  Traffic traffic;
  std::uint64_t gatheredBytes = 0;
  /// Estimated, and the time that the ranks took for them.
  double operations = 0;
  std::int64_t workNs = 0;
  /// Whole pages of which other ranks may keep parts.
  std::vector<Span> leftOut;
};

/// Leaves the entry's variables as they are after the nest.
Outcome execute(Entry &entry, double nsPerOperation);

} // namespace parloom::mpi
