// Decides when a probed program forks a tracer. It waits for each, so they cannot outlive it.
#include "feedback/formats/environment.h"
#include "runtime/common/clock.h"
#include "runtime/common/keep_dlerror.h"
#include "runtime/common/keep_errno.h"
#include "runtime/profile/tracer.h"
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

/// One for each region, shared by all processes of the training.
struct Ledger {
  std::atomic<std::uint64_t> windows;
  std::atomic<std::int64_t> spentNs;
};

struct Budget {
  std::int64_t regionNs;
  /// Fewer than two iterations show no dependence, so a region may draw on this until it has them.
  std::int64_t overtimeNs;
  /// Of all regions.
  std::atomic<std::int64_t> *overtimeSpentNs;
};

struct Sampling {
  Ledger *ledger;
  bool hasRun;
  /// Iterations to let pass before the next window.
  std::int64_t pause;
};

/// Creates the file for this name and ending if need be, and maps it. Null on failure.
template <typename Contents>
Contents *mapFile(const char *folder, std::string_view name, const char *ending, std::size_t size,
                  char (&path)[PATH_MAX]) {
  std::uint64_t hash = 0;
  for (const char letter : name)
    hash = (hash + static_cast<unsigned char>(letter)) * 0x9e3779b97f4a7c15;
  std::snprintf(path, sizeof path, "%s/%016lx.%s", folder, hash, ending);
  const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  void *bytes = ftruncate(file, static_cast<off_t>(size)) == 0
                    ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                    : MAP_FAILED;
  close(file);
  return bytes == MAP_FAILED ? nullptr : static_cast<Contents *>(bytes);
}

std::int64_t durationIn(const char *variable) {
  const char *text = std::getenv(variable);
  return text ? std::strtol(text, nullptr, 10) * millisecond : 0;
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
std::int64_t sampleWindow(const char *folder, Window window, Ledger &ledger, const Budget &budget,
                          int programErrno) {
  char ending[32];
  std::snprintf(ending, sizeof ending, "%lu.sample", ledger.windows++);
  char path[PATH_MAX];
  auto *sample =
      mapFile<SampleFile>(folder, window.region->name, ending, SampleFile::capacity, path);
  if (!sample)
    return 0;
  const std::int64_t began = nowNs();
  window.sample = sample;
  const std::int64_t leftNs = budget.regionNs - ledger.spentNs;
  window.enoughNs = began + std::min(budget.regionNs / 2, leftNs);
  window.deadlineNs =
      began + leftNs + std::max<std::int64_t>(budget.overtimeNs - *budget.overtimeSpentNs, 0);
  if (const pid_t tracer = startHidden(runTracer, &window, programErrno); tracer > 0)
    awaitTracer(tracer, window.deadlineNs);
  const std::int64_t spentNs = nowNs() - began;
  ledger.spentNs += spentNs;
  *budget.overtimeSpentNs += std::max<std::int64_t>(spentNs - leftNs, 0);
  const auto iterations = static_cast<std::int64_t>(sample->iterations);
  const auto size = static_cast<off_t>(sizeof *sample + sample->length);
  munmap(sample, SampleFile::capacity);
  return truncate(path, size) == 0 ? iterations : 0;
}

/// Returns after how many iterations to ask again.
std::int64_t sampleIfDue(abi::Region &region, abi::Frame *frame, int programErrno) {
  const char *folder = std::getenv(environment::traceProfile);
  if (!folder || !canStartHelpers() || resolveImports() == 0)
    return INT64_MAX;
  if (!region.runtimeState)
    region.runtimeState = mapPages(sizeof(Sampling));
  auto *state = static_cast<Sampling *>(region.runtimeState);
  char path[PATH_MAX];
  if (state && !state->ledger)
    state->ledger = mapFile<Ledger>(folder, region.name, "ledger", sizeof(Ledger), path);
  static Ledger *overtime;
  if (!overtime)
    overtime = mapFile<Ledger>(folder, "", "overtime", sizeof(Ledger), path);
  if (!state || !state->ledger || !overtime)
    return INT64_MAX;
  const Budget budget{durationIn(environment::traceBudget), durationIn(environment::traceOvertime),
                      &overtime->spentNs};
  if (state->ledger->windows >= mostWindows || state->ledger->spentNs > budget.regionNs * 3 / 4)
    return INT64_MAX;
  // Where a window will hold only a few iterations, what the first sets up would look like a
  // dependence of all.
  constexpr std::int64_t fewIterationsTraced = 40;
  if (!state->hasRun && region.checkpoints == 1 && region.trips >= 8 &&
      region.iterationNs > budget.regionNs / fewIterationsTraced) {
    state->hasRun = true;
    return 1;
  }
  if (state->pause <= 0) {
    const Window window{&region, frame, nullptr, !state->hasRun, 0, 0};
    state->hasRun = true;
    state->pause = std::max(sampleWindow(folder, window, *state->ledger, budget, programErrno),
                            region.trips / 3);
  }
  const std::int64_t stride = std::max<std::int64_t>(region.trips / 16, 1);
  state->pause -= stride;
  return stride;
}

} // namespace

PARLOOM_ENTRY std::int32_t __parloom_sample(abi::Region *region, abi::Frame *frame,
                                            std::int32_t checkpoint) {
  const KeepErrno keepErrno;
  const KeepDlerror keepDlerror;
  frame->countdown = sampleIfDue(*region, frame, keepErrno.saved);
  return checkpoint;
}

} // namespace parloom::trace
