// Clocks. Only a tail may read one: the program runs tails in order, so time never goes back.
#include "runtime/common/clock.h"
#include "runtime/speculate/models/footprint.h"

#include <ctime>
#include <sys/time.h>

namespace parloom::speculate::models {
namespace {

void noteClockRead() {
  if (mode == Mode::Body)
    stop("reads the clock outside its tail");
  noteChangingInput("the clock");
}

long nanosecondsOn(clockid_t clock) {
  noteClockRead();
  const KeepErrno keep;
  timespec now{};
  if (clock < 0 || clock_gettime(clock, &now) != 0)
    stop("reads a clock that is not modelled");
  return now.tv_sec * second + now.tv_nsec;
}

} // namespace

MODEL(int, clock_gettime, clockid_t clock, timespec *result) {
  const long now = nanosecondsOn(clock);
  store(*result, timespec{now / second, now % second});
  return 0;
}

MODEL(int, gettimeofday, timeval *result, struct timezone *zone) {
  noteClockRead();
  return gettimeofday(written(result), zone != nullptr ? written(zone) : nullptr);
}

MODEL(std::time_t, time, std::time_t *result) {
  noteClockRead();
  return std::time(result != nullptr ? written(result) : nullptr);
}

MODEL(std::clock_t, clock) {
  return nanosecondsOn(CLOCK_PROCESS_CPUTIME_ID) / (second / CLOCKS_PER_SEC);
}

MODEL(long, _ZNSt6chrono3_V212steady_clock3nowEv) { return nanosecondsOn(CLOCK_MONOTONIC); }
MODEL(long, _ZNSt6chrono3_V212system_clock3nowEv) { return nanosecondsOn(CLOCK_REALTIME); }

} // namespace parloom::speculate::models
