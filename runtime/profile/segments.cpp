// Writes a process's counters for `parloom predict`, and samples where it spends its time.
#include "feedback/formats/environment.h"
#include "runtime/common/clock.h"
#include "runtime/common/image.h"
#include "runtime/profile/segments_abi.h"

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <execinfo.h>
#include <span>
#include <sys/mman.h>
#include <sys/resource.h>
#include <tuple>
#include <unistd.h>

namespace parloom::segments {
namespace {

constexpr int deepestStack = 32;
constexpr std::size_t mostSamples = 1 << 18;
constexpr std::size_t mostMarks = 1 << 26;
/// The handler, and the code through which it returns.
constexpr int ownFrames = 2;

struct Sample {
  int depth;
  void *frames[deepestStack];
};

/// From this address on, code belongs to a segment, or with the id 0 to none.
struct Mark {
  std::uintptr_t address;
  std::uint32_t id;
  bool isInstruction;
};

Table *tables;
std::int64_t beganNs;
Sample *samples;
std::size_t sampleCount;

template <typename T> T *reserve(std::size_t count) {
  void *memory = mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return memory == MAP_FAILED ? nullptr : static_cast<T *>(memory);
}

void takeSample(int) {
  const int error = errno;
  if (sampleCount < mostSamples) {
    Sample &sample = samples[sampleCount++];
    sample.depth = backtrace(sample.frames, deepestStack);
  }
  errno = error;
}

/// By the wall clock, since the timers of processor time strike only at the kernel's ticks.
void startSampling(long periodNs) {
  samples = reserve<Sample>(mostSamples);
  if (!samples)
    return;
  // The first call loads the unwinder.
  backtrace(samples->frames, 1);
  struct sigaction action{};
  action.sa_handler = takeSample;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGPROF;
  timer_t timer{};
  const itimerspec period{{0, periodNs}, {0, periodNs}};
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) == 0)
    timer_settime(timer, 0, &period, nullptr);
}

std::uintptr_t targetOf(const std::int32_t &distance) {
  return reinterpret_cast<std::uintptr_t>(&distance) + distance;
}

std::span<Mark> collectMarks() {
  Mark *const marks = reserve<Mark>(mostMarks);
  Mark *end = marks;
  for (const Table *table = tables; table && marks; table = table->next) {
    if (table->next && table->next->functions == table->functions)
      continue;
    for (const std::int32_t *entry = table->functions; entry < table->functionsEnd; entry += 3) {
      *end++ = {targetOf(entry[0]), static_cast<std::uint32_t>(entry[2]), false};
      *end++ = {targetOf(entry[0]) + entry[1], 0, false};
    }
    for (const std::int32_t *first = table->instructions; first < table->instructionsEnd;) {
      const std::int32_t *last = std::find(first, table->instructionsEnd, endMark);
      for (; first != last; ++first)
        *end++ = {targetOf(*first), static_cast<std::uint32_t>(last[1]), true};
      first += 2;
    }
  }
  std::sort(marks, end, [](const Mark &left, const Mark &right) {
    return std::tuple(left.address, left.id != 0, left.isInstruction) <
           std::tuple(right.address, right.id != 0, right.isInstruction);
  });
  return {marks, end};
}

void printSamples(FILE *file) {
  const std::span<Mark> marks = collectMarks();
  const auto segmentAt = [&](const void *pointer, int back) {
    const auto after = std::ranges::upper_bound(
        marks, reinterpret_cast<std::uintptr_t>(pointer) - back, {}, &Mark::address);
    return after == marks.begin() ? 0 : (after - 1)->id;
  };
  for (const Sample &sample : std::span(samples, sampleCount)) {
    if (sample.depth <= ownFrames)
      continue;
    std::fprintf(file, "sample\t%d\t", segmentAt(sample.frames[ownFrames], 0) == 0);
    // A caller's address is that of the instruction after its call.
    for (int frame = ownFrames; frame < sample.depth; ++frame)
      if (const std::uint32_t id = segmentAt(sample.frames[frame], frame > ownFrames); id != 0)
        std::fprintf(file, " %" PRIu32, id);
    std::fputc('\n', file);
  }
}

__attribute__((destructor(101))) void writeRun() {
  const std::int64_t elapsed = nowNs() - beganNs;
  const char *folder = secure_getenv(environment::segmentRun);
  if (!folder || !tables)
    return;
  if (samples)
    std::signal(SIGPROF, SIG_IGN);
  char path[PATH_MAX];
  std::snprintf(path, sizeof path, "%s/%d-%" PRId64 ".run", folder, getpid(), beganNs);
  FILE *file = std::fopen(path, "we");
  if (!file)
    return;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::fprintf(file, "process\t%" PRId64 "\t%ld\t\n", elapsed, usage.ru_maxrss);
  for (const Table *table = tables; table; table = table->next)
    for (const Slot &slot : std::span(table->slots, table->slotCount))
      if (slot.isValue && slot.first <= slot.second)
        std::fprintf(file, "value\t%" PRIu32 "\t%" PRIu64 "\t%" PRIu64 "\t\n", slot.id, slot.first,
                     slot.second);
      else if (!slot.isValue && slot.first != 0)
        std::fprintf(file, "count\t%" PRIu32 "\t%" PRIu64 "\t\n", slot.id, slot.first);
  printSamples(file);
  std::fclose(file);
}

/// The child of a fork reports only its own work.
void startAgain() {
  beganNs = nowNs();
  sampleCount = 0;
  for (const Table *table = tables; table; table = table->next)
    for (Slot &slot : std::span(table->slots, table->slotCount))
      slot.first = slot.isValue ? slot.first : 0;
}

} // namespace
} // namespace parloom::segments

void __parloom_segments_load(parloom::segments::Table *table) {
  using namespace parloom::segments;
  table->next = tables;
  tables = table;
  if (table->next)
    return;
  if (const char *period = secure_getenv(parloom::environment::samplePeriod))
    startSampling(std::strtol(period, nullptr, 10));
  parloom::callInForkedChild(startAgain);
  beganNs = parloom::nowNs();
}
