// Runs before the constructors of shared libraries, which the runtime cannot keep from running on
// every rank. What they print must still appear once. Only an executable may link this file.
#include "feedback/formats/environment.h"
#include "runtime/mpi/lifetime.h"

#include <fcntl.h>
#include <unistd.h>

namespace parloom::mpi {
namespace {

void start(int, char **arguments, char **variables) {
  // libc has not been told yet.
  environ = variables;
  launchIfAsked(arguments);
  const char *rank = rankInJob();
  if (rank == nullptr || std::string_view(rank) == "0")
    return;
  const int nowhere = open("/dev/null", O_WRONLY);
  keptErrorOutput = dup(STDERR_FILENO);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

} // namespace
} // namespace parloom::mpi

extern "C" {
[[gnu::section(".preinit_array")]] void (*parloom_mpi_early_start)(int, char **,
                                                                   char **) = parloom::mpi::start;
}
