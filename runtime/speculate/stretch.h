// The program's handle on one helper and its record.
#pragma once

#include "runtime/speculate/helper.h"
#include "runtime/speculate/replay.h"

#include <sys/types.h>

namespace parloom::speculate {

/// Reusable: it keeps its record's memory and its lane of the heap zone from helper to helper.
class Stretch {
public:
  void placeLane(Span addresses);

  /// Forks the helper, which may run up to `limit`. Fills in the assignment's record and heap.
  bool begin(Assignment assignment, std::int64_t limit, const ProgramState &program);

  [[nodiscard]] bool inUse() const { return used; }
  [[nodiscard]] std::int64_t start() const { return first; }
  [[nodiscard]] std::int64_t limit() const { return record->limit; }
  [[nodiscard]] bool isRunning() const { return record->outcome() == Outcome::Running; }
  /// The iteration after the last that the helper has begun.
  [[nodiscard]] std::int64_t reached() const;
  [[nodiscard]] const Record &result() const { return *record; }

  /// Ends the stretch at `wanted`, or as soon after it as the helper can.
  void shorten(std::int64_t wanted);

  /// Waits a while for the helper. Refuses a stretch that is already known to be stale.
  Refusal wait(std::int64_t timeoutNs);
  /// Whether the helper is known to be doing just what the program would.
  [[nodiscard]] bool isOnTrack() const;

  /// Applies the finished record, if it holds at `checkpoint`.
  Refusal apply(std::int32_t checkpoint, ProgramState &program);

  /// Kills the helper if need be. It is reaped later, so as not to wait for its memory to go.
  void discard();
  void reap(bool wait);
  /// For the child of a fork, whose helpers these are not.
  void disown();

  /// For the timeline.
  std::int64_t beganNs = 0;

private:
  Record *record = nullptr;
  Span lane;
  std::uintptr_t heapBegin = 0;
  pid_t process = 0;
  bool used = false;
  std::int64_t first = 0;
  Surroundings surroundings{};
  ReadPreview preview;
};

} // namespace parloom::speculate
