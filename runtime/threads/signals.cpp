#include "runtime/threads/signals.h"

#include "runtime/threads/x86_64.h"

#include <algorithm>
#include <csignal>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" void *__libc_stack_end;

// The thread on which the MPI runtime runs nests. That has seen to the program's handlers.
extern "C" {
void *__parloom_nest_thread = nullptr;
}

namespace parloom::threads {
namespace {

constexpr SignalSet only(int signal) { return SignalSet{1} << (signal - 1); }

/// glibc's own two, with which it cancels a thread or changes the user of all.
constexpr SignalSet blockable = ~(only(__SIGRTMIN) | only(__SIGRTMIN + 1));

SignalSet changeMask(int how, SignalSet signals) {
  SignalSet before = 0;
  syscall(SYS_rt_sigprocmask, how, &signals, &before, sizeof signals);
  return before;
}

struct sigaction actionFor(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action;
}

bool hasHandler(const struct sigaction &action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

/// Only the main thread's stack has ends that can be found without malloc.
bool stackMayHoldSignalFrame() {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  const auto top = reinterpret_cast<std::uintptr_t>(__libc_stack_end);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return top - here > std::min<rlim_t>(stack.rlim_cur, rlim_t{1} << 30) ||
         cpu::holdsSignalFrame(here, top);
}

} // namespace

bool isNestThread() { return __parloom_nest_thread == __builtin_thread_pointer(); }

SignalSet blockSignals() { return changeMask(SIG_BLOCK, blockable); }

void restoreSignals(SignalSet blocked) {
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &blocked, nullptr, sizeof blocked);
}

bool handlesFaults() {
  if (isNestThread())
    return false;
  return hasHandler(actionFor(SIGSEGV)) || hasHandler(actionFor(SIGBUS)) ||
         hasHandler(actionFor(SIGFPE));
}

bool mayBeInHandler(SignalSet blocked) {
  if (isNestThread())
    return false;
  // A handler runs with its signal blocked, unless it asked otherwise. It may have been removed
  // since, but glibc's restorer shows that the signal's action was once set.
  for (int signal = 1; signal < NSIG; ++signal) {
    const struct sigaction action = actionFor(signal);
    if (action.sa_restorer &&
        ((blocked & only(signal)) != 0 || (action.sa_flags & SA_NODEFER) != 0))
      return stackMayHoldSignalFrame();
  }
  return false;
}

void admitUnhandled(SignalSet held) {
  constexpr SignalSet harmless = only(SIGCHLD) | only(SIGCONT) | only(SIGURG) | only(SIGWINCH);
  SignalSet pending = 0;
  syscall(SYS_rt_sigpending, &pending, sizeof pending);
  for (int signal = 1; signal < NSIG; ++signal)
    if ((pending & held & ~harmless & only(signal)) != 0 && actionFor(signal).sa_handler == SIG_DFL)
      restoreSignals(changeMask(SIG_UNBLOCK, only(signal)));
}

} // namespace parloom::threads
