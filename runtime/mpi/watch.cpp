#include "runtime/mpi/watch.h"

#include "runtime/mpi/agent.h"
#include "runtime/mpi/homecoming.h"
#include "runtime/mpi/lifetime.h"
#include "runtime/mpi/protection.h"
#include "runtime/mpi/x86_64.h"

#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <optional>

namespace parloom::mpi {
namespace {

/// After these a trap has cost about as much as gathering would.
constexpr unsigned mostTrappedCalls = 20'000;

bool watching;
unsigned pauses;
unsigned trappedCalls;
volatile char callFilter = SYSCALL_DISPATCH_FILTER_ALLOW;
/// An array on the stack may be protected when the stack grows into it again.
alignas(64) char handlerStack[128 << 10];

void setAction(int signal, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = handler != nullptr ? SA_SIGINFO | SA_ONSTACK : 0;
  sigaction(signal, &action, nullptr);
}

/// In a handler, the stack can be given up only by returning from it.
void endWatch(ucontext_t *context) {
  watching = false;
  prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_OFF, 0, 0, 0);
  setAction(SIGSEGV, nullptr);
  setAction(SIGSYS, nullptr);
  const stack_t none{nullptr, SS_DISABLE, 0};
  if (context != nullptr)
    context->uc_stack = none;
  else
    sigaltstack(&none, nullptr);
}

void gatherAndEndWatch(ucontext_t *context) {
  onAgent(gatherAll);
  endWatch(context);
}

void gatherIfGuarded(Span span, bool writes) {
  if (isGuardedAgainst(span, writes))
    onAgent([=] { gather(span, writes); });
}

/// As if there had been no handler.
void dieOf(int signal) {
  setAction(signal, nullptr);
  raise(signal);
}

void onFault(int signal, siginfo_t *cause, void *context) {
  const PausedWatch paused;
  const bool writes = cpu::faultWasWrite(*static_cast<ucontext_t *>(context));
  if (const Span byte = spanOf(cause->si_addr, 1);
      cause->si_code == SEGV_ACCERR && isGuardedAgainst(byte, writes))
    gatherIfGuarded(byte, writes);
  else
    dieOf(signal);
}

long unmap(const cpu::SystemCall &call) {
  const auto heapEnd = [] { return static_cast<Address>(cpu::SystemCall{SYS_brk, {}}.perform()); };
  const Address endBefore = heapEnd();
  const long result = call.perform();
  const auto begin = static_cast<Address>(call.arguments[0]);
  const Span gone = call.number == SYS_brk
                        ? Span{Span{0, heapEnd()}.pagesAround().end, endBefore}
                        : Span{begin, result == 0 ? begin + call.arguments[1] : begin};
  if (!gone.isEmpty())
    onAgent([=] { abandon(gone.pagesAround()); });
  return result;
}

/// Nothing if the call needs the watch to end first.
std::optional<long> performHarmless(const cpu::SystemCall &call) {
  const auto &arguments = call.arguments;
  switch (call.number) {
  case SYS_read:
  case SYS_pread64:
  case SYS_write:
  case SYS_pwrite64:
    gatherIfGuarded(spanOf(reinterpret_cast<void *>(arguments[1]), arguments[2]),
                    call.number == SYS_read || call.number == SYS_pread64);
    return call.perform();
  case SYS_getrandom:
    gatherIfGuarded(spanOf(reinterpret_cast<void *>(arguments[0]), arguments[1]), true);
    return call.perform();
  case SYS_brk:
  case SYS_munmap:
    return unmap(call);
  case SYS_mmap:
    return (arguments[3] & MAP_FIXED) == 0 ? std::optional(call.perform()) : std::nullopt;
  case SYS_madvise:
    return isGuardedAgainst(spanOf(reinterpret_cast<void *>(arguments[0]), arguments[1]), true) ||
                   arguments[2] != MADV_DONTNEED
               ? std::nullopt
               : std::optional(call.perform());
  case SYS_ioctl:
    if (arguments[1] != TCGETS)
      return std::nullopt;
    [[fallthrough]];
  // These have done nothing when they fail for an address.
  case SYS_clock_gettime:
  case SYS_close:
  case SYS_fstat:
  case SYS_getpid:
  case SYS_getrusage:
  case SYS_gettimeofday:
  case SYS_lseek:
  case SYS_newfstatat:
  case SYS_openat:
  case SYS_time:
  case SYS_times:
    if (const long result = call.perform(); result != -EFAULT)
      return result;
    return std::nullopt;
  case SYS_exit_group:
    leaveForGood();
    return call.perform();
  default:
    return std::nullopt;
  }
}

void onSystemCall(int signal, siginfo_t *cause, void *data) {
  constexpr int userDispatch = 2;
  const PausedWatch paused;
  if (cause->si_code != userDispatch)
    return dieOf(signal);
  auto &context = *static_cast<ucontext_t *>(data);
  const cpu::SystemCall call = cpu::trappedCall(context);
  if (const auto result =
          ++trappedCalls < mostTrappedCalls ? performHarmless(call) : std::nullopt) {
    cpu::finishCall(context, *result);
  } else {
    gatherAndEndWatch(&context);
    cpu::repeatCall(context);
  }
}

void beginWatch() {
  watching = true;
  const stack_t stack{handlerStack, 0, sizeof handlerStack};
  sigaltstack(&stack, nullptr);
  setAction(SIGSEGV, onFault);
  setAction(SIGSYS, onSystemCall);
  // The return from a handler is a system call too, which must not be trapped.
  struct sigaction action{};
  sigaction(SIGSYS, nullptr, &action);
  if (prctl(PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, action.sa_restorer, cpu::restorerSize,
            &callFilter) != 0)
    gatherAndEndWatch(nullptr);
}

} // namespace

SignalUse surveySignals() {
  SignalUse use;
  sigemptyset(&use.handled);
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, nullptr, &blocked);
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0)
      continue;
    if (signal == SIGSEGV || signal == SIGSYS)
      use.allowsWatch &= action.sa_handler == SIG_DFL && sigismember(&blocked, signal) == 0;
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
      continue;
    sigaddset(&use.handled, signal);
    use.allowsWatch = false;
    use.handlesFaults |=
        signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL;
  }
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  use.allowsWatch &= stack.ss_flags == SS_DISABLE;
  return use;
}

bool isWatching() { return watching; }

void bringAllHome() {
  if (!watching)
    return;
  const PausedWatch paused;
  gatherAndEndWatch(nullptr);
}

void followProtection() {
  trappedCalls = 0;
  if (anyPageIsGuarded() && !watching)
    beginWatch();
  else if (!anyPageIsGuarded() && watching)
    endWatch(nullptr);
}

PausedWatch::PausedWatch() {
  callFilter = SYSCALL_DISPATCH_FILTER_ALLOW;
  ++pauses;
}

PausedWatch::~PausedWatch() {
  if (--pauses == 0 && watching)
    callFilter = SYSCALL_DISPATCH_FILTER_BLOCK;
}

} // namespace parloom::mpi
