#include "runtime/threads/crew.h"

#include "runtime/common/cores.h"
#include "runtime/common/workers.h"
#include "runtime/threads/seats.h"
#include "runtime/threads/waiting.h"
#include "runtime/threads/x86_64.h"

namespace parloom::threads {
namespace {

constexpr std::int64_t lingerNs = 500 * microsecond;
constexpr timespec watchPeriod{0, 20 * millisecond};
constexpr unsigned watchSeat = 0;

struct alignas(cpu::apart) {
  std::atomic<std::uint32_t> isStopping;
  std::atomic<unsigned> size;
  /// Whether a seat's task is running or queued.
  std::atomic<bool> isTaken[maxWorkers];
} crew;

struct alignas(cpu::apart) {
  std::atomic<SignalSet> signals;
} held;

void wake(unsigned seat) {
  if (!crew.isTaken[seat] && !crew.isTaken[seat].exchange(true))
    startSeat(seat);
}

/// Gives the seat up, unless a job has come whose caller took it for awake.
bool leaves(unsigned seat, std::uint32_t lastJob) {
  crew.isTaken[seat] = false;
  return Call::latest().job == lastJob || crew.isStopping || crew.isTaken[seat].exchange(true);
}

void giveUpRollCall() {
  cores.poolThreads = 0;
  cores.awaitedThreads = 0;
}

/// The first tasks wait for each other, which shows that each has a thread of its own.
void answerRollCall() {
  unsigned awaited = cores.awaitedThreads;
  while (awaited != 0 && !cores.awaitedThreads.compare_exchange_weak(awaited, awaited - 1)) {
  }
  if (awaited != 0 && !spinUntil(second, [] { return cores.awaitedThreads == 0; }))
    giveUpRollCall();
}

void watchSignals() {
  std::uint32_t lastJob = 0;
  SignalSet signals = 0;
  do {
    lastJob = Call::latest().job;
    signals = held.signals.load(std::memory_order_relaxed);
    if (signals != 0)
      admitUnhandled(signals);
    sleepWhile(crew.isStopping, 0, &watchPeriod);
  } while (signals != 0 || !leaves(watchSeat, lastJob));
}

void work(unsigned seat) {
  Call call = Call::latest();
  const auto isCalled = [&] {
    const std::uint32_t lastJob = call.job;
    call = Call::latest();
    return (call.job != lastJob && seat < call.members) || crew.isStopping;
  };
  while (!crew.isStopping) {
    if (seat < call.members) {
      for (const unsigned child : {2 * seat, 2 * seat + 1})
        if (child < call.members && child < crew.size)
          wake(child);
      Member::help(call, seat);
    }
    if (spinUntil(lingerNs, isCalled))
      continue;
    if (leaves(seat, call.job))
      return;
    call = Call::latest();
  }
}

} // namespace

bool startCrew(unsigned workers) {
  if (programHasOneThread())
    cores.poolProcess = getpid();
  cores.awaitedThreads = crew.size = workers;
  cores.poolThreads = workers;
  crew.isStopping = 0;
  for (std::atomic<bool> &isTaken : crew.isTaken)
    isTaken = true;
  const bool started = openSeats(workers, [](unsigned seat) {
    answerRollCall();
    if (seat == watchSeat)
      watchSignals();
    else
      work(seat);
  });
  if (!started) {
    crew.isStopping = 1;
    giveUpRollCall();
  }
  return started;
}

void stopCrew() {
  cores.poolThreads = 0;
  crew.isStopping = 1;
  wakeSleepers(crew.isStopping);
  closeSeats();
}

Member callCrew(const Job &job, SignalSet heldSignals) {
  held.signals.store(heldSignals, std::memory_order_relaxed);
  const Member caller = Member::lead(job);
  wake(1);
  wake(watchSeat);
  return caller;
}

void dismissCrew() { held.signals.store(0, std::memory_order_relaxed); }

} // namespace parloom::threads
