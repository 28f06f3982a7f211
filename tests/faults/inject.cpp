// Runs a program under a fault, and ends with its status as a shell reports it.
// usage: inject-faults FAULT SEED COUNT_FILE PROGRAM [ARGUMENT...]
//
//   fork, mmap    some of those calls fail, in the program and its helpers
//   kill, stop    helpers get that signal, in their system calls and at random moments
//   a number      the program gets that signal at a random moment
//
// Faults begin once the program has called getpriority. If a process outlives the program by ten
// seconds, the injector dies of SIGALRM.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

/// Makes these calls wait for the injector, in the calling process and all that it starts.
int watchSystemCalls() {
  std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const unsigned call : {SYS_getpriority, SYS_mmap, SYS_mremap, SYS_clone, SYS_clone3,
                              SYS_close_range, SYS_exit_group})
    filter.insert(filter.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
                                 BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF)});
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog code{static_cast<unsigned short>(filter.size()), filter.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  return static_cast<int>(
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &code));
}

struct Injector {
  std::string fault;
  std::mt19937 random;
  pid_t program;
  int listener;
  /// A descriptor, so that a process that reuses the id is never hit.
  int helper = -1;
  unsigned injected = 0;
  Clock::time_point nextStrike = Clock::time_point::max();

  bool chance(unsigned oneIn) { return random() % oneIn == 0; }
  void strikeLater() { nextStrike = Clock::now() + std::chrono::milliseconds(10 + random() % 60); }

  void strikeHelper() {
    if (fault == "kill" || fault == "stop")
      injected += syscall(SYS_pidfd_send_signal, helper, fault == "kill" ? SIGKILL : SIGSTOP,
                          nullptr, 0) == 0
                      ? 1
                      : 0;
  }

  void strike() {
    strikeHelper();
    if (const int signal = std::atoi(fault.c_str()); signal != 0 && injected++ == 0)
      kill(program, signal);
    strikeLater();
  }

  [[nodiscard]] int errorFor(int call) {
    if (fault == "fork" && (call == SYS_clone || call == SYS_clone3) && chance(2))
      return EAGAIN;
    return fault == "mmap" && (call == SYS_mmap || call == SYS_mremap) && chance(20) ? ENOMEM : 0;
  }

  void answer() {
    seccomp_notif call{};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
      return;
    if (call.data.nr == SYS_getpriority)
      strikeLater();
    if (!std::filesystem::exists("/proc/" + std::to_string(program) + "/task/" +
                                 std::to_string(call.pid))) {
      close(helper);
      helper = static_cast<int>(syscall(SYS_pidfd_open, call.pid, 0));
      if (chance(call.data.nr == SYS_mmap ? 100 : 6))
        strikeHelper();
    }
    const int error = nextStrike == Clock::time_point::max() ? 0 : errorFor(call.data.nr);
    injected += error != 0 ? 1 : 0;
    seccomp_notif_resp response{call.id, 0, -error,
                                error == 0 ? unsigned{SECCOMP_USER_NOTIF_FLAG_CONTINUE} : 0};
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }

  /// Until the program and all that it started have ended.
  int supervise() {
    int result = 0;
    for (pid_t ended = 0; ended >= 0;) {
      pollfd calls{listener, POLLIN, 0};
      if (poll(&calls, 1, 1) > 0 && (calls.revents & POLLIN) != 0)
        answer();
      if (Clock::now() >= nextStrike)
        strike();
      int status = 0;
      ended = waitpid(-1, &status, WNOHANG | __WALL);
      if (ended == program) {
        result = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        nextStrike = Clock::time_point::max();
        alarm(10);
      }
    }
    return result;
  }
};

} // namespace

int main(int /*argc*/, char **argv) {
  constexpr int listenerNumber = 100;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t program = fork();
  if (program == 0) {
    const int listener = watchSystemCalls();
    dup2(listener, listenerNumber);
    close(listener);
    std::signal(SIGINT, SIG_DFL);
    raise(SIGSTOP);
    close(listenerNumber);
    execvp(argv[4], argv + 4);
    _exit(127);
  }
  waitpid(program, nullptr, WUNTRACED);
  const long listener =
      syscall(SYS_pidfd_getfd, syscall(SYS_pidfd_open, program, 0), listenerNumber, 0);
  kill(program, SIGCONT);
  Injector injector{argv[1], std::mt19937(std::atoi(argv[2])), program, static_cast<int>(listener)};
  const int status = injector.supervise();
  std::ofstream(argv[3]) << injector.injected << '\n';
  return status;
}
