#include "runtime/speculate/sandbox.h"

#include "runtime/common/clock.h"
#include "runtime/common/cores.h"
#include "runtime/common/memory_limit.h"
#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/faults.h"
#include "runtime/speculate/foreign/foreign.h"
#include "runtime/speculate/known_libraries.h"
#include "runtime/speculate/mappings.h"
#include "runtime/speculate/observer.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

// Defined by a file that may open a library which bypasses the executable's free.
extern "C" [[gnu::weak]] const char __parloom_binds_deeply;

namespace parloom::speculate {
namespace {

constexpr const char *cannotIsolate = "cannot be isolated on this system";
constexpr std::size_t signalStackSize = 64 * pageSize;
Span signalStack;
pid_t program;
/// Shared with helpers: set once the newest has closed the program's descriptors.
std::atomic<std::uint32_t> *letGo;

void require(bool succeeded) {
  if (!succeeded)
    stop(cannotIsolate);
}

/// A guard page, the signal stack, another guard page, the stack, and the shared locals.
bool mapStacks() {
  const std::uintptr_t begin =
      addressOf(mapPages(2 * pageSize + signalStackSize + helperStackSize + sharedLocalsDistance));
  if (!begin)
    return false;
  signalStack = {begin + pageSize, begin + pageSize + signalStackSize};
  helperStack = {signalStack.end + pageSize, signalStack.end + pageSize + helperStackSize};
  mprotect(pointerTo(begin), pageSize, PROT_NONE);
  mprotect(pointerTo(signalStack.end), pageSize, PROT_NONE);
  return true;
}

/// After mlockall(MCL_FUTURE), the kernel would try to fill the shadow.
bool locksNewPages() {
  void *page = mapPages(pageSize);
  unsigned char resident = 1;
  if (page) {
    mincore(page, pageSize, &resident);
    munmap(page, pageSize);
  }
  return (resident & 1) != 0;
}

/// The loader allocates a library's thread-local variables on first use, and tracks nothing.
void allocateThreadLocals() {
  dl_iterate_phdr(
      [](dl_phdr_info *library, std::size_t, void *) {
        if (library->dlpi_tls_modid != 0)
          cpu::touchThreadLocals(library->dlpi_tls_modid);
        return 0;
      },
      nullptr);
}

void stopOnFaults() {
  const stack_t stack{pointerTo(signalStack.begin), 0, signalStack.size()};
  require(sigaltstack(&stack, nullptr) == 0);
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    stop(signal == SIGSYS ? "makes a system call" : "crashes");
  };
  action.sa_flags = SA_ONSTACK;
  sigset_t faults;
  sigemptyset(&faults);
  for (const int signal : faultSignals) {
    require(sigaction(signal, &action, nullptr) == 0);
    sigaddset(&faults, signal);
  }
  sigprocmask(SIG_UNBLOCK, &faults, nullptr);
}

/// Lists the program's mappings, and puts the shared ones out of reach.
void surveyMemory(Span kept, Array<Span> &mappings) {
  Array<char> text;
  const int file = open("/proc/self/maps", O_RDONLY);
  require(file >= 0);
  constexpr std::size_t chunk = 4 * pageSize;
  for (ssize_t got = 1; got > 0;) {
    got = read(file, text.extend(chunk), chunk);
    require(got >= 0);
    text.truncate(text.size() - chunk + got);
  }
  close(file);
  text.push('\0');
  foreign::prepareHelper(text.begin(), signalStack);
  forEachMapping(text.begin(), [&](const Mapping &found) {
    const Span mapping = found.span;
    if (mapping.begin < programSpace.begin)
      stop("needs a position-independent program in the usual layout");
    if (found.isShared && !mapping.overlaps(kept))
      require(mprotect(pointerTo(mapping.begin), mapping.size(), PROT_NONE) == 0);
    if (mapping.begin >= heap::zoneEnd && mapping.begin < programSpace.end)
      mappings.push(mapping);
    else if (mapping.begin < heap::zoneEnd)
      require(__parloom_heap.ownsZone);
  });
}

/// A shift under which no part of the program falls on the shadow of another.
std::uintptr_t findBlankShadow(const Array<Span> &mappings) {
  constexpr std::uintptr_t terabyte = std::uintptr_t{1} << 40;
  for (std::uintptr_t shift = 2 * terabyte; shift < 8 * terabyte; shift += terabyte) {
    bool collides = false;
    const Span *other = mappings.begin();
    const auto test = [&](Span mapping) {
      while (other != mappings.end() && other->end <= mapping.begin + shift)
        ++other;
      collides |= other != mappings.end() && other->begin < mapping.end + shift;
    };
    test({heap::zoneBegin, heap::zoneEnd});
    std::ranges::for_each(mappings, test);
    if (!collides)
      return shadowDistance + shift;
  }
  stop(cannotIsolate);
}

/// If memory runs out, the kernel must not take the program.
void offerToOomKiller() {
  const int file = open("/proc/self/oom_score_adj", O_WRONLY);
  write(file, "1000", 4);
  close(file);
}

bool isNeeded(int descriptor) {
  for (const ModelHooks *hooks = modelHooks; hooks; hooks = hooks->next)
    if (hooks->needsDescriptor && hooks->needsDescriptor(descriptor))
      return true;
  return false;
}

/// A pipe that a helper held open would delay its reader's end of file.
void closeDescriptors() {
  constexpr int highestKept = 1023;
  int first = 0;
  for (int descriptor = 0; descriptor <= highestKept; ++descriptor)
    if (isNeeded(descriptor)) {
      require(first == descriptor || close_range(first, descriptor - 1, 0) == 0);
      first = descriptor + 1;
    }
  require(close_range(first, ~0U, 0) == 0);
}

/// Until then a pipe that the program closes would stay open, and a write to it would not fail.
void awaitClosedDescriptors(pid_t helper) {
  const std::int64_t spinUntil = nowNs() + 300 * microsecond;
  while (*letGo == 0 && nowNs() < spinUntil)
    cpu::relax();
  for (siginfo_t ended{}; *letGo == 0 && ended.si_pid == 0;) {
    const timespec timeout{0, millisecond};
    syscall(SYS_futex, letGo, FUTEX_WAIT, 0, &timeout);
    if (waitid(P_PID, helper, &ended, WEXITED | WSTOPPED | WNOHANG | WNOWAIT | __WCLONE) != 0)
      return;
    if (ended.si_code == CLD_STOPPED) {
      kill(helper, SIGKILL);
      ended = {};
    }
  }
}

void filterSystemCalls() {
  const auto load = [](std::uint32_t offset) {
    return sock_filter BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset);
  };
  const auto branch = [](std::uint16_t test, std::uint32_t value, std::uint8_t ifSo,
                         std::uint8_t ifNot) {
    return sock_filter BPF_JUMP(BPF_JMP | test | BPF_K, value, ifSo, ifNot);
  };
  constexpr sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  constexpr sock_filter trap = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP);
  Array<sock_filter> filter;
  const auto add = [&filter](std::initializer_list<sock_filter> steps) {
    std::ranges::copy(steps, filter.extend(steps.size()));
  };
  add({load(offsetof(seccomp_data, arch)), branch(BPF_JEQ, cpu::seccompArchitecture, 1, 0), trap,
       load(offsetof(seccomp_data, nr))});
  for (const std::uint32_t call :
       {SYS_pread64, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_close, SYS_access, SYS_faccessat,
        SYS_faccessat2, SYS_mmap, SYS_munmap, SYS_madvise, SYS_mremap, SYS_futex, SYS_clock_gettime,
        SYS_gettimeofday, SYS_time, SYS_mprotect, SYS_rt_sigreturn, SYS_exit_group})
    add({branch(BPF_JEQ, call, 0, 1), allow});
  add({branch(BPF_JEQ, SYS_openat, 1, 0), trap, load(offsetof(seccomp_data, args[2])),
       branch(BPF_JSET, O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, 0, 1), trap, allow});
  const sock_fprog code{static_cast<unsigned short>(filter.size()), filter.begin()};
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
  // Without this flag some kernels slow a filtered process down, to guard against Spectre.
  require(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &code) ==
          0);
}

} // namespace

bool canStartHelpers() {
  if (!programHasOneThread() || !&__parloom_heap || !__parloom_heap.interposesGlibc ||
      !systemLibrariesAreKnown())
    return false;
  if (memoryIsLimited() || &__parloom_binds_deeply)
    return false;
  return cpu::canSetShadowBase() && !locksNewPages() && (helperStack.size() != 0 || mapStacks());
}

pid_t startHidden(void (*run)(void *), void *argument, int programErrno) {
  struct Start {
    void (*run)(void *);
    void *argument;
    int programErrno;
  } start{run, argument, programErrno};
  const auto begin = [](void *data) {
    const Start &start = *static_cast<Start *>(data);
    cores.isHelper = true;
    errno = start.programErrno;
    start.run(start.argument);
    return 0;
  };
  allocateThreadLocals();
  runModelHooks(&ModelHooks::beforeFork);
  // A child of the program's own fork must not share its parent's flag.
  if (const pid_t self = getpid(); std::exchange(program, self) != self || !letGo)
    letGo = static_cast<std::atomic<std::uint32_t> *>(mapPages(pageSize, MAP_SHARED));
  if (!letGo)
    return -1;
  *letGo = 0;
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &before);
  const pid_t process = clone(begin, pointerTo(helperStack.end), 0, &start);
  if (process > 0)
    awaitClosedDescriptors(process);
  sigprocmask(SIG_SETMASK, &before, nullptr);
  return process;
}

void enterSandbox(Span kept) {
  const int programErrno = errno;
  require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == program);
  closeDescriptors();
  *letGo = 1;
  syscall(SYS_futex, letGo, FUTEX_WAKE, 1);
  const rlimit noCore{0, 0};
  require(setrlimit(RLIMIT_CORE, &noCore) == 0);
  stopOnFaults();
  offerToOomKiller();
  Array<Span> mappings;
  surveyMemory(kept, mappings);
  require(prctl(PR_SET_DUMPABLE, 0) == 0);
  blankShadowDistance = findBlankShadow(mappings);
  require(mapPagesAt(shadowSpace));
  madvise(pointerTo(shadowSpace.begin), shadowSpace.size(), MADV_NOHUGEPAGE);
  cpu::setShadowBase(shadowDistance);
  filterSystemCalls();
  errno = programErrno;
}

bool reapHidden(pid_t process, bool wait) {
  while (true) {
    int status = 0;
    const pid_t changed = waitpid(process, &status, __WCLONE | WUNTRACED | (wait ? 0 : WNOHANG));
    if (changed > 0 && WIFSTOPPED(status))
      kill(process, SIGKILL); // Nobody may ever continue it.
    else if (changed >= 0 || errno != EINTR)
      return changed != 0;
  }
}

} // namespace parloom::speculate
