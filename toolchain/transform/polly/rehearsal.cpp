#include "toolchain/transform/polly/rehearsal.h"

#include <llvm/Support/Errno.h>
#include <llvm/Support/ErrorHandling.h>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace parloom {
namespace {

constexpr rlim_t longestSeconds = 10;

/// Clang's handlers would delete the output files, and write a crash report.
void leaveNoTrace() {
  for (int number = 1; number < NSIG; ++number)
    std::signal(number, SIG_DFL);
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler([](void *, const char *, bool) { _exit(EXIT_FAILURE); });
  closefrom(0);
  prctl(PR_SET_DUMPABLE, 0);
}

} // namespace

bool succeedsInRehearsal(llvm::function_ref<bool()> work) {
  const pid_t child = fork();
  if (child == 0) {
    leaveNoTrace();
    const rlimit limit{longestSeconds, longestSeconds};
    setrlimit(RLIMIT_CPU, &limit);
    _exit([&]() noexcept { return work(); }() ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = 0;
  return child > 0 && llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) == child &&
         status == 0;
}

} // namespace parloom
