// The calls that Polly's parallel code makes to libgomp, served by the pool. The caller runs
//
//     start(body, data, ...); body(data); end();
//
// and each thread's body asks `next` for ranges until there is none.
#include "runtime/common/clock.h"
#include "runtime/threads/loop_state.h"
#include "runtime/threads/pool.h"

#include <cerrno>

namespace parloom::threads {
namespace {

struct Range {
  void (*body)(void *);
  void *data;
  long start;
  long end;
  long step;
  std::uint64_t trips;

  [[nodiscard]] long valueAt(std::uint64_t trip) const {
    return trip == trips ? end : static_cast<long>(start + trip * step);
  }
};

/// What one thread does between `start` and `end`.
struct Turn {
  Range range;
  /// Null if this thread runs the whole range.
  Member *member;
  bool isHandedOut;
  /// Null if the loop is not being watched.
  LoopState *state;
  Payoff *payoff;
  std::int64_t beganNs;
  int programErrno;
};

/// A signal handler may begin a turn within another. It is a ring, since a longjmp ends none.
struct Turns {
  static constexpr unsigned capacity = 4;
  Turn ring[capacity];
  unsigned depth;

  Turn &top() { return ring[depth % capacity]; }
  Turn &push(const Range &range) {
    ++depth;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return top() = {range, nullptr, false, nullptr, nullptr, 0, 0};
  }
  void pop() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    --depth;
  }
};

thread_local Turns turns;
/// These belong to the claim on the pool.
Member caller;
Range sharedRange;

std::uint64_t countTrips(long start, long end, long step) {
  if (step > 0 ? start >= end : step == 0 || start <= end)
    return 0;
  const std::uint64_t distance = static_cast<std::uint64_t>(end) - start;
  return step > 0 ? (distance - 1) / step + 1
                  : (-distance - 1) / -static_cast<std::uint64_t>(step) + 1;
}

Payoff &payoffOf(LoopState &state, void (*body)(void *)) {
  for (PollyLoop &loop : state.pollyLoops)
    if (!loop.body || loop.body == body) {
      loop.body = body;
      return loop.payoff;
    }
  return state.payoff;
}

void help(const void *context, Member &member) {
  const Range &range = *static_cast<const Range *>(context);
  turns.push(range).member = &member;
  range.body(range.data);
  turns.pop();
}

bool share(Turn &turn) {
  const unsigned workers = claimPool();
  if (workers == 0)
    return false;
  if (!preparePool()) {
    errno = turn.programErrno;
    releasePool();
    return false;
  }
  sharedRange = turn.range;
  Job job = Job::shapedFor(turn.range.trips, turn.payoff->workNs(turn.range.trips), workers);
  job.work = help;
  job.context = &sharedRange;
  caller = beginJob(job);
  turn.member = &caller;
  return true;
}

} // namespace

PARLOOM_ENTRY void __parloom_GOMP_parallel_loop_runtime_start(void (*body)(void *), void *data,
                                                              unsigned, long start, long end,
                                                              long step) {
  Turn &turn = turns.push({body, data, start, end, step, countTrips(start, end, step)});
  LoopState *state = currentPollyNest();
  if (!state || !state->isWatchedHere())
    return;
  state->iterations += turn.range.trips;
  if (poolIsLost())
    return;
  turn.state = state;
  turn.payoff = &payoffOf(*state, body);
  turn.beganNs = nowNs();
  turn.programErrno = errno;
  if (!turn.payoff->isWorthTrying(turn.range.trips) || share(turn))
    return;
  errno = turn.programErrno;
  const std::int64_t now = nowNs();
  turn.payoff->noteFailedAttempt(now - turn.beganNs);
  turn.beganNs = now;
}

PARLOOM_ENTRY bool __parloom_GOMP_loop_runtime_next(long *start, long *end) {
  Turn &turn = turns.top();
  Portion portion{0, turn.range.trips, 0, 0};
  if (turn.member ? !turn.member->next(portion) : turn.isHandedOut || portion.end == 0)
    return false;
  turn.isHandedOut = true;
  *start = turn.range.valueAt(portion.begin);
  *end = turn.range.valueAt(portion.end);
  return true;
}

PARLOOM_ENTRY void __parloom_GOMP_loop_end_nowait() {}

PARLOOM_ENTRY void __parloom_GOMP_parallel_end() {
  const Turn turn = turns.top();
  turns.pop();
  const std::uint64_t trips = turn.range.trips;
  if (turn.member) {
    const Effort effort = caller.finish(turn.programErrno);
    turn.state->countThreaded(trips, effort);
    turn.payoff->noteThreaded(trips, effort, nowNs() - turn.beganNs);
    releasePool();
  } else if (turn.state && turn.state->isWatchedHere()) {
    turn.payoff->notePlain(trips, nowNs() - turn.beganNs, 1);
  }
}

} // namespace parloom::threads
