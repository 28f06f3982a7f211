#include "feedback/system/process_group.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>

namespace parloom {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

void stopGroup(pid_t leader) {
  kill(-leader, SIGTERM);
  const auto deadline = Clock::now() + 2s;
  while (Clock::now() < deadline) {
    waitpid(leader, nullptr, WNOHANG);
    if (kill(-leader, 0) != 0)
      return;
    std::this_thread::sleep_for(10ms);
  }
  kill(-leader, SIGKILL);
  waitpid(leader, nullptr, 0);
}

GuardedGroup::GuardedGroup(pid_t leader) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return;
  guardian = fork();
  if (guardian == 0) {
    setsid();
    close(ends[1]);
    char nothing = 0;
    if (read(ends[0], &nothing, 1) == 0)
      stopGroup(leader);
    _exit(0);
  }
  close(ends[0]);
  lifeline = ends[1];
}

GuardedGroup::~GuardedGroup() {
  if (guardian > 0) {
    kill(guardian, SIGKILL);
    waitpid(guardian, nullptr, 0);
  }
  close(lifeline);
}

} // namespace parloom
