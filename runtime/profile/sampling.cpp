// Decides when a probed program forks a tracer. It waits for each, so they cannot outlive it.
#include "feedback/formats/environment.h"
#include "runtime/profile/tracer.h"
#include "runtime/speculate/clock.h"
#include "runtime/speculate/linkage.h"
#include "runtime/speculate/sandbox.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <string_view>
#include <unistd.h>

namespace parloom::trace {

using namespace speculate;

namespace {

constexpr std::uint64_t mostWindows = 8;
/// The first two iterations may take this many budgets, since fewer show no dependence.
constexpr std::int64_t budgetsForTwoIterations = 3;

/// One for each region, shared by all processes of the training.
struct Ledger {
  std::atomic<std::uint64_t> windows;
  std::atomic<std::int64_t> spentNs;
};

struct Sampling {
  Ledger *ledger;
  bool hasRun;
  /// Iterations to let pass before the next window.
  std::int64_t pause;
};

/// Creates the region's file with this ending if need be, and maps it. Null on failure.
void *mapFile(const char *folder, const abi::Region &region, const char *ending, std::size_t size,
              char (&path)[PATH_MAX]) {
  std::uint64_t hash = 0;
  for (const char letter : std::string_view(region.name))
    hash = (hash + static_cast<unsigned char>(letter)) * 0x9e3779b97f4a7c15;
  std::snprintf(path, sizeof path, "%s/%016lx.%s", folder, hash, ending);
  const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  void *bytes = ftruncate(file, static_cast<off_t>(size)) == 0
                    ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                    : MAP_FAILED;
  close(file);
  return bytes == MAP_FAILED ? nullptr : bytes;
}

void awaitTracer(pid_t tracer, std::int64_t deadlineNs) {
  // A tracer ends by itself, unless a library call hangs.
  while (!reapHidden(tracer, false)) {
    if (nowNs() > deadlineNs + 5 * second)
      kill(tracer, SIGKILL);
    usleep(1000);
  }
}

/// Returns how many iterations the tracer ran.
std::int64_t sampleWindow(const char *folder, Window window, Ledger &ledger, std::int64_t budgetNs,
                          int programErrno) {
  char ending[32];
  std::snprintf(ending, sizeof ending, "%lu.sample", ledger.windows++);
  char path[PATH_MAX];
  auto *sample = static_cast<SampleFile *>(
      mapFile(folder, *window.region, ending, SampleFile::capacity, path));
  if (!sample)
    return 0;
  const std::int64_t began = nowNs();
  window.sample = sample;
  window.enoughNs = began + std::min(budgetNs / 2, budgetNs - ledger.spentNs);
  window.deadlineNs = began + budgetsForTwoIterations * budgetNs - ledger.spentNs;
  if (const pid_t tracer = startHidden(runTracer, &window, programErrno); tracer > 0)
    awaitTracer(tracer, window.deadlineNs);
  ledger.spentNs += nowNs() - began;
  const auto iterations = static_cast<std::int64_t>(sample->iterations);
  const auto size = static_cast<off_t>(sizeof *sample + sample->length);
  munmap(sample, SampleFile::capacity);
  return truncate(path, size) == 0 ? iterations : 0;
}

/// Returns after how many iterations to ask again.
std::int64_t sampleIfDue(abi::Region &region, abi::Frame *frame, int programErrno) {
  const char *folder = std::getenv(environment::traceProfile);
  const char *budget = std::getenv(environment::traceBudget);
  if (!folder || !budget || !canStartHelpers() || resolveImports() == 0)
    return INT64_MAX;
  if (!region.runtimeState)
    region.runtimeState = mapPages(sizeof(Sampling));
  auto *state = static_cast<Sampling *>(region.runtimeState);
  char path[PATH_MAX];
  if (state && !state->ledger)
    state->ledger = static_cast<Ledger *>(mapFile(folder, region, "ledger", sizeof(Ledger), path));
  const std::int64_t budgetNs = std::strtol(budget, nullptr, 10) * millisecond;
  if (!state || !state->ledger || state->ledger->windows >= mostWindows ||
      state->ledger->spentNs > budgetNs * 3 / 4)
    return INT64_MAX;
  if (state->pause <= 0) {
    const Window window{&region, frame, nullptr, !state->hasRun, 0, 0};
    state->hasRun = true;
    state->pause = std::max(sampleWindow(folder, window, *state->ledger, budgetNs, programErrno),
                            region.trips / 3);
  }
  const std::int64_t stride = std::max<std::int64_t>(region.trips / 16, 1);
  state->pause -= stride;
  return stride;
}

} // namespace

PARLOOM_ENTRY std::int32_t __parloom_sample(abi::Region *region, abi::Frame *frame,
                                            std::int32_t checkpoint) {
  const int programErrno = errno;
  frame->countdown = sampleIfDue(*region, frame, programErrno);
  errno = programErrno;
  return checkpoint;
}

} // namespace parloom::trace
