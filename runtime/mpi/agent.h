// The thread of rank 0 that makes all MPI calls. The program's own thread may need a page while it
// holds any of libc's locks, so it only hands over a request, and waits.
#pragma once

#include <sys/types.h>

namespace parloom::mpi {

/// With all signals blocked, as are the threads that it starts. Ends the process on failure.
void startAgent();
void endAgent();

/// Runs `work` on the agent. Safe in a signal handler.
void callAgent(void (*work)(void *), void *argument);

template <typename Work> void onAgent(Work work) {
  callAgent([](void *argument) { (*static_cast<Work *>(argument))(); }, &work);
}

/// False once the program has raised the limit of its own stack. The other ranks have the old one
/// too.
bool agentStackSuffices();

/// For the agent: whether the process has threads other than the first, the agent and its own.
bool programHasThreads();

} // namespace parloom::mpi
