// Turns Ctrl-C and its like into an exception, at points where the work can be undone.
#pragma once

#include <csignal>

namespace parloom {

/// From now on such a signal waits for one of the functions below.
void holdSignals();

/// The signal mask from before `holdSignals`, which child processes get.
const sigset_t &originalSignalMask();

/// Returns when a child has ended or the time is up. Throws Interrupted.
void waitForSignal(double seconds);

inline void stopIfInterrupted() { waitForSignal(0); }

/// Ends the process as the signal would have, so that a calling script stops too.
[[noreturn]] void dieOf(int signal);

} // namespace parloom
