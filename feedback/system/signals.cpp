#include "feedback/system/signals.h"

#include "feedback/system/error.h"

#include <cmath>
#include <cstdlib>

namespace parloom {
namespace {

sigset_t held;
sigset_t original;

} // namespace

void holdSignals() {
  if (sigismember(&held, SIGCHLD) == 1)
    return;
  std::signal(SIGCHLD, SIG_DFL);
  sigemptyset(&held);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    // What nohup ignores stays ignored.
    if (action.sa_handler != SIG_IGN)
      sigaddset(&held, signal);
  }
  sigprocmask(SIG_BLOCK, &held, &original);
}

const sigset_t &originalSignalMask() { return original; }

void waitForSignal(double seconds) {
  const timespec limit{static_cast<time_t>(seconds),
                       static_cast<long>(std::fmod(seconds, 1) * 1e9)};
  const timespec noWait{};
  // An earlier child's SIGCHLD must not hide a signal behind it.
  for (int signal = sigtimedwait(&held, nullptr, &limit); signal > 0;
       signal = sigtimedwait(&held, nullptr, &noWait))
    if (signal != SIGCHLD)
      throw Interrupted{signal};
}

void dieOf(int signal) {
  sigprocmask(SIG_UNBLOCK, &held, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);
}

} // namespace parloom
