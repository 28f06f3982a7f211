// Runs before the constructors of shared libraries, which the runtime cannot keep from running on
// every rank. What they print must still appear once. Only an executable may link this file.
#include "feedback/formats/environment.h"
#include "runtime/mpi/lifetime.h"
#include "runtime/mpi/x86_64.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace parloom::mpi {
namespace {

/// Calls into libc would still reach the program's namesakes, such as a `dup` of its own.
long callKernel(long number, long first, long second = 0) {
  return cpu::SystemCall{number, {first, second}}.perform();
}

void start(int, char **arguments, char **variables) {
  // libc has not been told yet.
  environ = variables;
  launchIfAsked(arguments);
  const char *rank = rankInJob();
  if (rank == nullptr || std::string_view(rank) == "0")
    return;
  const long nowhere = callKernel(SYS_open, reinterpret_cast<long>("/dev/null"), O_WRONLY);
  keptErrorOutput = static_cast<int>(callKernel(SYS_dup, STDERR_FILENO));
  callKernel(SYS_dup2, nowhere, STDOUT_FILENO);
  callKernel(SYS_dup2, nowhere, STDERR_FILENO);
  callKernel(SYS_close, nowhere);
}

} // namespace
} // namespace parloom::mpi

extern "C" {
[[gnu::section(".preinit_array")]] void (*parloom_mpi_early_start)(int, char **,
                                                                   char **) = parloom::mpi::start;
}
