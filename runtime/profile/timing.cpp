// Times the entries of regions.
//
// Reading the clock twice costs as much as a hundred instructions, and some regions are shorter
// than that and entered a billion times. So a probe whose entries are many and tiny lets a growing
// number of them pass with only an inline decrement. It still counts them, and each timed entry
// stands in for those skipped before it. One long entry has it time the next again.
//
// Open regions form a stack that is linked through their probes. Only the outermost entry of a
// recursion is timed, so a probe is on the stack at most once. An exception or a longjmp skips
// exits; those regions end as soon as a frame above them reaches the runtime.
#include "runtime/profile/timing.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <limits>

namespace parloom::timing {
namespace {

/// A few microseconds. Timing a shorter entry costs over 1% of it.
constexpr std::uint64_t tinyTicks = 10'000;
/// A probe skips at most this share of its entries so far, and at most longestGap, at a time.
constexpr std::uint64_t entriesPerSkip = 128;
constexpr std::uint64_t longestGap = 2048;

const void *timedThread;
std::atomic<bool> hasOtherThreads;
Probe *innermost;
/// What a timed entry of an empty region measures.
std::uint64_t emptyTicks;
/// Keeps out the probes of a signal handler that interrupts the runtime.
bool busy;

bool acquire() {
  if (__builtin_thread_pointer() != timedThread || busy)
    return false;
  busy = true;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  return true;
}

void release() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  busy = false;
}

/// The gap is random, or it could fall in step with a pattern in the program.
void skipSomeEntries(Probe &probe) {
  constexpr std::uint64_t goldenRatio = 0x9e3779b97f4a7c15;
  const std::uint64_t limit = std::min(probe.entries / entriesPerSkip, longestGap);
  const std::uint64_t fraction = ((probe.open.start + probe.visits) * goldenRatio) >> 32;
  probe.countdown = probe.gap = static_cast<std::int64_t>((limit * fraction) >> 32);
}

void charge(Probe &probe, std::uint64_t ticks) {
  probe.ticks += ticks;
  const char *parent = probe.open.below != nullptr ? probe.open.below->name : "";
  ParentTime *time = probe.parents;
  while (time != nullptr && time->parent != parent)
    time = time->next;
  if (time == nullptr) {
    time = static_cast<ParentTime *>(allocateForever(sizeof(ParentTime)));
    if (time == nullptr)
      return;
    *time = {parent, 0, probe.parents};
    probe.parents = time;
  }
  time->ticks += ticks;
}

std::uint64_t ticksSinceStart(const Probe &probe, std::uint64_t now) {
  return std::max(now, probe.open.start + emptyTicks) - probe.open.start - emptyTicks;
}

void closeInnermost(std::uint64_t now) {
  Probe &probe = *innermost;
  countSkippedEntries(probe);
  const std::uint64_t elapsed = ticksSinceStart(probe, now);
  const std::uint64_t nested = probe.entries - probe.open.entries;
  // The cap keeps a rare long entry, or a context switch, from standing in for many others.
  const std::uint64_t typical = std::min(elapsed / (nested + 1), 4 * tinyTicks);
  charge(probe, elapsed + probe.open.skipped * typical);
  if (elapsed < tinyTicks && probe.ticks < probe.entries * tinyTicks)
    skipSomeEntries(probe);
  innermost = probe.open.below;
  probe.open.frame = nullptr;
}

void closeThrough(const Probe &probe, std::uint64_t now) {
  while (probe.open.frame != nullptr)
    closeInnermost(now);
}

/// The stack grows down, so these frames are gone.
void closeFramesBelow(const void *frame) {
  while (innermost != nullptr && innermost->open.frame < frame)
    closeInnermost(ticksNow());
}

bool enter(Probe &probe, const void *frame, int level) {
  closeFramesBelow(frame);
  if (probe.open.frame == frame)
    closeThrough(probe, ticksNow());
  const std::uint64_t skipped = countSkippedEntries(probe);
  ++probe.entries;
  ++probe.visits;
  if (probe.open.frame != nullptr) {
    skipSomeEntries(probe);
    return false;
  }
  probe.open = {frame, innermost, static_cast<std::uint64_t>(level), 0, probe.entries, skipped};
  innermost = &probe;
  probe.open.start = ticksNow();
  return true;
}

/// The least of several tries, since any one may be interrupted.
template <typename Entry> std::uint64_t ticksForBatch(Entry entry) {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  for (int attempt = 0; attempt < 8; ++attempt) {
    const std::uint64_t start = ticksNow();
    for (unsigned i = 0; i < ProbeCosts::batch; ++i)
      entry();
    least = std::min(least, ticksNow() - start);
  }
  return least;
}

} // namespace

ProbeCosts startTiming() {
  timedThread = __builtin_thread_pointer();
  static Probe probe;
  probe.name = "";
  std::uint64_t leastMeasured = std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t timed = ticksForBatch([&] {
    probe.countdown = -1;
    probe.entries = probe.ticks = 0;
    __parloom_probe_exit(&probe, __parloom_probe_enter(&probe, &probe, 1));
    leastMeasured = std::min(leastMeasured, probe.ticks);
  });
  emptyTicks = leastMeasured;
  volatile std::int64_t countdown = 0;
  return {timed, ticksForBatch([&] { countdown = countdown - 1; })};
}

void restartTiming() {
  const std::uint64_t now = ticksNow();
  if (__builtin_thread_pointer() != timedThread) {
    // The regions are open in a thread that the child does not have.
    for (; innermost != nullptr; innermost = innermost->open.below)
      innermost->open.frame = nullptr;
    timedThread = __builtin_thread_pointer();
    busy = false;
  }
  for (Probe *probe = innermost; probe != nullptr; probe = probe->open.below) {
    probe->open.start = now;
    probe->open.skipped = 0;
  }
}

void chargeOpenRegions() {
  if (!acquire())
    return;
  const std::uint64_t now = ticksNow();
  for (Probe *probe = innermost; probe != nullptr; probe = probe->open.below) {
    charge(*probe, ticksSinceStart(*probe, now));
    probe->open.start = now;
  }
  release();
}

void closeRegionsOf(const ProbeTable &table) {
  if (!acquire())
    return;
  for (std::uint64_t i = 0; i < table.probeCount; ++i)
    if (table.probes[i].open.frame != nullptr)
      closeThrough(table.probes[i], ticksNow());
  release();
}

std::uint64_t countSkippedEntries(Probe &probe) {
  // The countdown is shared with other threads, so it may hold anything.
  const std::int64_t skipped = probe.gap - std::clamp<std::int64_t>(probe.countdown, 0, probe.gap);
  probe.entries += skipped;
  probe.countdown = probe.gap = 0;
  return skipped;
}

bool sawOtherThreads() { return hasOtherThreads; }

void *allocateForever(std::size_t size) {
  constexpr std::size_t chunkSize = std::size_t{1} << 20;
  static char *next;
  static std::size_t left;
  size = __builtin_align_up(size, alignof(ParentTime));
  if (size > left) {
    const int savedErrno = errno;
    const std::size_t length = std::max(size, chunkSize);
    void *chunk = mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = savedErrno;
    if (chunk == MAP_FAILED)
      return nullptr;
    next = static_cast<char *>(chunk);
    left = length;
  }
  left -= size;
  next += size;
  return next - size;
}

} // namespace parloom::timing

using namespace parloom::timing;

int __parloom_probe_enter(Probe *probe, const void *frame, int level) {
  // Code in which a branch could change the rounding leaves this test to the runtime.
  if (probe->countdown >= 0)
    return 0;
  // A probe has no name unless a profile is being taken.
  if (probe->name == nullptr) {
    probe->countdown = std::numeric_limits<std::int64_t>::max();
    return 0;
  }
  if (__builtin_thread_pointer() != timedThread && !hasOtherThreads)
    hasOtherThreads = true;
  if (!acquire())
    return 0;
  const bool timed = enter(*probe, frame, level);
  release();
  return timed ? 1 : 0;
}

void __parloom_probe_exit(Probe *probe, int timed) {
  if (timed == 0 || !acquire())
    return;
  closeThrough(*probe, ticksNow());
  release();
}

void __parloom_probe_unwound(const void *frame, int level) {
  if (!acquire())
    return;
  closeFramesBelow(frame);
  while (innermost != nullptr && innermost->open.frame == frame &&
         innermost->open.level >= static_cast<std::uint64_t>(level))
    closeInnermost(ticksNow());
  release();
}
