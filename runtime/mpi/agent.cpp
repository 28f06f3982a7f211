#include "runtime/mpi/agent.h"

#include "runtime/common/stacks.h"
#include "runtime/mpi/x86_64.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace parloom::mpi {
namespace {

/// Threads inherit the name of the one that starts them.
constexpr const char *agentName = "parloom-mpi";

pthread_t agent;
std::atomic<int> hasWork;
void (*pendingWork)(void *);
void *pendingArgument;
bool isDismissed;
std::size_t limitAtStart;

[[gnu::always_inline]] inline void futex(long operation, long value) {
  cpu::SystemCall{SYS_futex, {reinterpret_cast<long>(&hasWork), operation, value}}.perform();
}

/// The program may close or reuse any descriptor, so MPI's go into a table of their own. A copy of
/// its input or output would keep a pipe open.
void takeOwnDescriptors() {
  if (close_range(~0U, ~0U, CLOSE_RANGE_UNSHARE) != 0)
    return;
  const int nowhere = open("/dev/null", O_RDWR);
  dup2(nowhere, STDIN_FILENO);
  dup2(nowhere, STDOUT_FILENO);
}

void *serve(void *) {
  takeOwnDescriptors();
  pthread_setname_np(pthread_self(), agentName);
  while (!isDismissed) {
    while (hasWork == 0)
      futex(FUTEX_WAIT_PRIVATE, 0);
    pendingWork(pendingArgument);
    hasWork = 0;
    futex(FUTEX_WAKE_PRIVATE, 1);
  }
  return nullptr;
}

} // namespace

void startAgent() {
  constexpr std::size_t leastStack = 8 << 20;
  limitAtStart = stackLimit();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(
      &attributes, std::clamp<std::size_t>(limitAtStart, leastStack, 1 << 30) + threadLocalBytes());
  sigset_t all;
  sigfillset(&all);
  pthread_attr_setsigmask_np(&attributes, &all);
  if (const int error = pthread_create(&agent, &attributes, serve, nullptr); error != 0) {
    std::fprintf(stderr, "%s: cannot start a thread for MPI: %s\n", program_invocation_short_name,
                 std::strerror(error));
    _exit(1);
  }
  pthread_attr_destroy(&attributes);
}

// A leaf that needs no stack, so that no fault can come between the request and its answer.
[[gnu::noinline]] void callAgent(void (*work)(void *), void *argument) {
  pendingWork = work;
  pendingArgument = argument;
  hasWork = 1;
  futex(FUTEX_WAKE_PRIVATE, 1);
  while (hasWork == 1)
    futex(FUTEX_WAIT_PRIVATE, 1);
}

void endAgent() {
  onAgent([] { isDismissed = true; });
  // The last thread calls `exit`, which must flush through the program's descriptors.
  pthread_join(agent, nullptr);
}

bool agentStackSuffices() { return stackLimit() <= limitAtStart; }

bool programHasThreads() {
  std::error_code unreadable;
  const std::filesystem::directory_iterator threads("/proc/self/task", unreadable);
  std::size_t foreign = 0;
  for (const auto &thread : threads) {
    std::string name;
    std::getline(std::ifstream(thread.path() / "comm"), name);
    foreign += name != agentName;
  }
  return foreign != 1;
}

} // namespace parloom::mpi
