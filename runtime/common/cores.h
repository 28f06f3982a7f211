// What speculation and the pool of threads know of each other. A program may link either alone.
#pragma once

#include <atomic>
#include <sys/types.h>

namespace parloom {

struct Cores {
  bool isHelper;
  /// The frame of the speculative entry that has the helpers, if any.
  std::atomic<const void *> speculatingFrame;

  /// The process that started the pool, if it had one thread until then.
  std::atomic<pid_t> poolProcess;
  /// The pool's threads that have yet to report, and those that are known to exist.
  std::atomic<unsigned> awaitedThreads;
  std::atomic<unsigned> poolThreads;

  /// A longjmp leaves a region without a word. Its frame is then no caller's.
  [[nodiscard]] bool belongToHelpers() const {
    return speculatingFrame.load(std::memory_order_relaxed) > __builtin_frame_address(0);
  }
};

extern Cores cores;

/// Whether all other threads are the pool's. Those touch nothing of the program's between loops.
bool programHasOneThread();

} // namespace parloom
