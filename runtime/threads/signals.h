// Keeps the program's signal handlers from seeing a loop that is half done, out of order.
#pragma once

#include <cstdint>

namespace parloom::threads {

/// Bit n - 1 stands for signal n.
using SignalSet = std::uint64_t;

/// Blocks all signals on this thread, and returns those that were blocked before.
SignalSet blockSignals();
void restoreSignals(SignalSet blocked);

/// Whether this is the thread on which the MPI runtime runs nests for the main one.
bool isNestThread();

/// Whether the program has a handler for a fault that an iteration could cause.
bool handlesFaults();

/// False only if this thread is not running a signal handler. `blocked` is its own mask. Slow.
bool mayBeInHandler(SignalSet blocked);

/// Lets those of `held` that are pending, and have no handler, end or stop the process. For a
/// thread that blocks all signals.
void admitUnhandled(SignalSet held);

} // namespace parloom::threads
