// How the iterations of a step go to the ranks.
#pragma once

#include "runtime/mpi/parloom_mpi.h"

#include <cstdint>
#include <vector>

namespace parloom::mpi {

struct Range {
  long first = 0;
  long last = -1;

  [[nodiscard]] long size() const { return last < first ? 0 : last - first + 1; }
  bool operator==(const Range &) const = default;
};

struct Dealing {
  enum class Way : std::uint8_t { ToOneRank, InBlocks, Cyclically };

  Way way = Way::ToOneRank;
  /// In blocks: what is cut into equal parts. Phases with nearly equal bounds share it, so that a
  /// row stays on its rank.
  Range pattern;
  /// Cyclically: the iterations that a rank gets in one turn.
  long turn = 1;
  /// For a pipeline. Zero means a single tile.
  long tileWidth = 0;

  bool operator==(const Dealing &) const = default;
};

/// Iterations in a row on one rank.
struct Chunk {
  int rank;
  Range iterations;
};

/// In the order of the iterations. In blocks there is one for each rank, even if it is empty.
std::vector<Chunk> deal(Range iterations, const Dealing &dealing, int ranks, int theOneRank);

/// A phase at one moment.
struct Step {
  const parloom_phase &phase;
  const void *variables;

  /// The first and last iteration, and all else that decides the step's messages.
  [[nodiscard]] std::vector<long> facts() const;
  /// An estimate.
  [[nodiscard]] double operations(Range iterations) const;
  [[nodiscard]] bool has(int flag) const { return (phase.flags & flag) != 0; }
};

} // namespace parloom::mpi
