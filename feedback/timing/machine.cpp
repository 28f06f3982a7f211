#include "feedback/timing/machine.h"

#include "feedback/system/cores.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <string_view>
#include <system_error>
#include <vector>

namespace parloom {
namespace {

/// A typical program: this much memory in use, of which a stretch writes so many pages.
constexpr std::size_t residentBytes = std::size_t{8} << 20;
constexpr std::size_t writtenPages = 128;

void writePages(std::vector<char> &memory) {
  volatile char *bytes = memory.data();
  for (std::size_t page = 0; page < writtenPages; ++page)
    bytes[page * (memory.size() / writtenPages)] = 0;
}

/// Where the kernel refuses this no helper starts, and the verify step finds that out.
void installFilter() {
  sock_filter allowAll = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  const sock_fprog filter{1, &allowAll};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

/// Goes through the steps of a stretch that computes nothing.
double timeEmptyStretch(std::vector<char> &memory) {
  const auto start = std::chrono::steady_clock::now();
  const pid_t helper = fork();
  if (helper < 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (helper == 0) {
    installFilter();
    writePages(memory);
    _exit(0);
  }
  while (waitpid(helper, nullptr, 0) < 0 && errno == EINTR) {
  }
  // As when the record is applied.
  writePages(memory);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

unsigned availableCores() { return std::max(2U, allowedCores()); }

Machine measureMachine() {
  std::vector<char> memory(residentBytes, 1);
  std::array<double, 7> seconds{};
  std::ranges::generate(seconds, [&] { return timeEmptyStretch(memory); });
  // Other load on the machine only ever adds time.
  return {availableCores(), std::ranges::min(seconds)};
}

} // namespace parloom
