// The calls around each entry of a proved loop: they choose its way, time it, and let generated
// code skip the runtime while entries are too short for even that.
#include "runtime/common/clock.h"
#include "runtime/common/cores.h"
#include "runtime/threads/loop_state.h"
#include "runtime/threads/pool.h"

#include <algorithm>

namespace parloom::threads {
namespace {

using abi::Way;

/// Skipped entries may be long ones, so they are as few as keeps watching under 1% of the time.
constexpr std::int64_t timeBetweenWatchesNs = 15 * microsecond;
constexpr std::int64_t mostSkips = 1024;
constexpr std::int64_t freeWatches = 1024;
constexpr std::int64_t timePayingForWatchNs = 2 * microsecond;
constexpr std::int64_t mostPrepaidWatches = 50'000;

void setSkips(abi::Loop &loop, std::int64_t skips) {
  std::atomic_ref(loop.skips).store(skips, std::memory_order_relaxed);
}

/// One entry of a loop is watched at a time.
bool beginWatch(LoopState &state, const void *frame) {
  const void *watcher = state.watcher.load(std::memory_order_relaxed);
  // A longjmp leaves a loop without a word. Its frame is then no caller's.
  if (watcher ? watcher != __builtin_thread_pointer() || frame < state.watcherFrame
              : !state.watcher.compare_exchange_strong(watcher, __builtin_thread_pointer(),
                                                       std::memory_order_acquire))
    return false;
  state.watcherFrame = frame;
  state.trips = 0;
  state.usedPool = false;
  // The entries that were skipped are taken to be like the one before them.
  state.entries += 1 + state.skips;
  state.iterations += state.skips * state.skippedTrips;
  state.loopNs += state.skips * state.skippedNs;
  state.beganNs = state.plainSinceNs = nowNs();
  return true;
}

Way begin(abi::Loop &loop, const void *frame) {
  if (cores.isHelper)
    return Way::Unwatched;
  LoopState *state = stateOf(loop);
  if (!state)
    state = createState(loop);
  if (!state)
    return Way::Unwatched;
  const Way way = state->way == Way::Threads && poolIsLost() ? Way::Plain : state->way;
  const Way unwatched = way == Way::Plain || way == Way::Threads ? Way::Unwatched : way;
  // A loop inside a threaded one writes nothing, since all the threads would contend for it.
  if (poolIsBusy())
    return unwatched;
  if (!state->isCounted && way == Way::Plain)
    setSkips(loop, INT64_MAX);
  if ((!state->isCounted && (way == Way::Plain || way == Way::Polly)) || !beginWatch(*state, frame))
    return unwatched;
  if (way == Way::ParallelPolly)
    currentPollyNest() = state;
  return way;
}

/// A long entry pays for watching many short ones, so that a mix of both is never skipped.
std::int64_t chooseSkips(LoopState &state, std::int64_t entryNs) {
  if (entryNs >= timeBetweenWatchesNs) {
    const std::int64_t credit = std::min<std::int64_t>(state.unpaidWatches, 0);
    state.unpaidWatches = std::max(credit - entryNs / timePayingForWatchNs, -mostPrepaidWatches);
    return 0;
  }
  const std::int64_t watches = ++state.unpaidWatches - freeWatches;
  const std::int64_t skips =
      std::min({watches / 4, mostSkips, timeBetweenWatchesNs / std::max<std::int64_t>(entryNs, 1)});
  // Varied, so as not to fall into step with a pattern of short and long entries.
  return skips > 0 ? skips - (watches * 0x9e37 >> 7) % (skips / 2 + 2) : 0;
}

void end(abi::Loop &loop, LoopState &state) {
  state.threadedEntries += state.usedPool;
  if (state.usedPool && state.isCounted)
    noteEpisode(state, Episode::Threads, state.beganNs);
  // A threaded entry has just read the clock.
  const std::int64_t now = state.usedPool && !state.isCounted ? state.plainSinceNs : nowNs();
  state.loopNs += now - state.beganNs;
  if (state.way != Way::Threads && state.way != Way::Plain)
    return;
  if (!state.usedPool)
    state.payoff.notePlain(state.trips, now - state.plainSinceNs, 1 + state.skips);
  state.skippedNs = now - (state.usedPool ? state.beganNs : state.plainSinceNs);
  state.skippedTrips = state.trips;
  const std::int64_t skips = chooseSkips(state, state.skippedNs);
  state.skips = state.usedPool ? 0 : skips;
  if (state.usedPool)
    state.unpaidWatches = std::min<std::int64_t>(state.unpaidWatches, 0);
  else if (skips != 0)
    setSkips(loop, skips);
}

} // namespace
} // namespace parloom::threads

using namespace parloom;

std::int32_t __parloom_loop_begin(abi::Loop *loop) {
  return static_cast<std::int32_t>(threads::begin(*loop, __builtin_frame_address(0)));
}

void __parloom_loop_end(abi::Loop *loop) {
  threads::LoopState *state = threads::stateOf(*loop);
  if (!state || !state->isWatchedHere())
    return;
  threads::end(*loop, *state);
  state->watcher.store(nullptr, std::memory_order_release);
}
