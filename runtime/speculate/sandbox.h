// Starts a copy of the program that can leave no trace.
#pragma once

#include "runtime/speculate/storage.h"

#include <sys/types.h>

namespace parloom::speculate {

inline constexpr std::size_t helperStackSize = std::size_t{64} << 20;
/// From the helper's stack to memory of the same size that is tracked like the program's.
inline constexpr std::size_t sharedLocalsDistance = helperStackSize + pageSize;

/// Whether this process can use helpers at all. Leaves errno changed.
bool canStartHelpers();

/// Clones the process, unseen by wait and SIGCHLD. The copy calls `run`, which must not return, on
/// a stack of its own, with the program's errno. Returns -1 on failure.
pid_t startHidden(void (*run)(void *), void *argument, int programErrno);

/// In the copy: maps the shadow, and cuts it off from signals, descriptors, shared memory other
/// than `kept`, and system calls with effects. Stops on failure, as does any later fault.
void enterSandbox(Span kept);

/// Whether the process is gone, and reaped.
bool reapHidden(pid_t process, bool wait);

} // namespace parloom::speculate
