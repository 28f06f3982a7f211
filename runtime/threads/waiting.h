#pragma once

#include "runtime/common/clock.h"
#include "runtime/common/x86_64.h"

#include <atomic>
#include <climits>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace parloom::threads {

/// Polls for about `limitNs`, and returns whether `isOver` came true. Soon it offers the core
/// between polls, since the thread that it waits for may need that very one.
template <typename Test> bool spinUntil(std::int64_t limitNs, Test isOver) {
  for (std::int64_t began = 0;;) {
    for (int poll = 0; poll < 32; ++poll) {
      if (isOver())
        return true;
      cpu::relax();
    }
    const std::int64_t now = nowNs();
    began = began != 0 ? began : now;
    if (now - began > limitNs)
      return isOver();
    if (now - began > 20 * microsecond)
      sched_yield();
  }
}

/// May return early.
inline void sleepWhile(std::atomic<std::uint32_t> &word, std::uint32_t value,
                       const timespec *timeout = nullptr) {
  syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, timeout);
}

inline void wakeSleepers(std::atomic<std::uint32_t> &word) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT_MAX);
}

} // namespace parloom::threads
