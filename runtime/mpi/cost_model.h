// Chooses how each phase is dealt, and predicts the time of a nest.
#pragma once

#include "runtime/mpi/step_plan.h"

namespace parloom::mpi {

/// What the nest would do on one processor.
double countOperations(const parloom_nest &nest, const void *variables);

/// Whether just working out its messages would take a good part of `serialNs`.
bool isTooScattered(const Entry &entry, double serialNs);

struct Prospect {
  std::vector<Dealing> dealings;
  /// For one entry, with the cost of moving the arrays spread over all that are expected.
  double distributedNs = 0;
  /// On rank 0 alone, which may first have to gather the arrays.
  double serialNs = 0;
};

/// A `forced` nest gives work to all ranks, whatever that costs.
Prospect assess(const Entry &entry, Pace pace, double expectedEntries, bool forced);

/// What it takes to begin and end a nest.
double entryNs(int ranks);

} // namespace parloom::mpi
