// This rank's part of a step. A time loop meets the same few steps again and again, so they are
// planned once.
#pragma once

#include "runtime/mpi/entry.h"
#include "runtime/mpi/simulation.h"

#include <memory>

namespace parloom::mpi {

struct Message {
  int rank;
  std::vector<Span> pieces;
  std::size_t bytes;
  /// Goes straight from and to its place, before any task runs. Others go through a buffer.
  bool isDirect;
  /// The number of this rank's tasks that come before it is sent or awaited.
  std::size_t turn;
};

struct OwnTask {
  parloom_task iterations;
  double operations;
};

struct StepPlan {
  /// Each in the order in which they are posted.
  std::vector<Message> receives;
  std::vector<Message> sends;
  std::vector<OwnTask> tasks;
  std::vector<std::pair<Span, Holders>> changes;
  std::vector<Span> extents;
  /// Of all ranks.
  double operations = 0;
  /// Known on rank 0: the step's predicted time, and the time that it took to plan.
  double predictedNs = 0;
  double planningNs = 0;
};

struct Pace {
  int ranks;
  double nsPerOperation;
};

/// Leaves the directory as it is after the step.
std::shared_ptr<const StepPlan> planStep(const Step &step, const Dealing &dealing, Pace pace,
                                         const Entry &entry, Directory &directory);

} // namespace parloom::mpi
