// Works out the messages of a step.
//
// The tasks are gone through in an order in which one processor could run them. Where a task reads
// bytes that its rank does not hold, they join a message from their owner. That leaves right after
// the task that wrote them, or at the start if none did, and is awaited before the first task that
// needs any of it. A receive thus only waits for earlier tasks, so ranks cannot deadlock; and
// since a footprint covers both sides of a branch, every send has its receive on every path.
#pragma once

#include "runtime/mpi/arrays.h"
#include "runtime/mpi/dealing.h"

namespace parloom::mpi {

struct Task {
  int rank;
  parloom_task iterations;
  double operations;
};

/// One message. Tasks go by their positions in the step.
struct Transfer {
  static constexpr int atStart = -1;

  int from;
  int to;
  int producer;
  /// The number of tasks if it is needed only after all.
  int consumer;
  std::size_t bytes = 0;
  std::size_t pieceCount = 0;
  /// Only on the two ranks.
  std::vector<Span> pieces = {};
};

struct Simulation {
  std::vector<Task> tasks;
  /// By their consumers.
  std::vector<Transfer> transfers;
  /// What it did to the directory.
  std::vector<std::pair<Span, Holders>> changes;
  /// Spans that each lie in one array, or in adjacent rows, and together cover all that it touched.
  std::vector<Span> extents;
};

/// Leaves the directory as it is after the step.
Simulation simulate(const Step &step, const Dealing &dealing, int ranks, const Arrays &arrays,
                    Directory &directory);

/// Sorts them, and joins those between which not even the smallest allocation would fit.
void joinNeighbours(std::vector<Span> &spans);

} // namespace parloom::mpi
