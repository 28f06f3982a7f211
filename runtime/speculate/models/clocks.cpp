// Clocks. A body reads them when its helper runs, which is before the program would have. A tail
// reads them in the program, and so in order.
#include "runtime/speculate/models/footprint.h"

#include <ctime>
#include <sys/time.h>

namespace parloom::speculate::models {
namespace {

constexpr long second = 1'000'000'000;

/// A helper's processor time starts at zero, and the program's never goes back.
long processorTimeAtFork;

long nanosecondsOn(clockid_t clock) {
  const KeepErrno keep;
  timespec now{};
  if (clock < 0 || clock_gettime(clock, &now) != 0)
    stop("reads a clock that is not modelled");
  const bool countsWork = clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
  const bool inHelper = mode != Mode::Program && mode != Mode::ReplayTail;
  return now.tv_sec * second + now.tv_nsec + (countsWork && inHelper ? processorTimeAtFork : 0);
}

ModelHooks hooks{
    .beforeFork = [] { processorTimeAtFork = nanosecondsOn(CLOCK_PROCESS_CPUTIME_ID); }};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

MODEL(int, clock_gettime, clockid_t clock, timespec *result) {
  const long now = nanosecondsOn(clock);
  store(*result, timespec{now / second, now % second});
  return 0;
}

MODEL(int, gettimeofday, timeval *result, struct timezone *zone) {
  return gettimeofday(written(result), zone != nullptr ? written(zone) : nullptr);
}

MODEL(std::time_t, time, std::time_t *result) {
  return std::time(result != nullptr ? written(result) : nullptr);
}

MODEL(std::clock_t, clock) {
  return nanosecondsOn(CLOCK_PROCESS_CPUTIME_ID) / (second / CLOCKS_PER_SEC);
}

MODEL(long, _ZNSt6chrono3_V212steady_clock3nowEv) { return nanosecondsOn(CLOCK_MONOTONIC); }
MODEL(long, _ZNSt6chrono3_V212system_clock3nowEv) { return nanosecondsOn(CLOCK_REALTIME); }

} // namespace parloom::speculate::models
