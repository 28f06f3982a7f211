#include "runtime/speculate/stretch.h"

#include "runtime/common/clock.h"
#include "runtime/speculate/arena.h"
#include "runtime/speculate/sandbox.h"

#include <algorithm>
#include <csignal>
#include <linux/futex.h>
#include <new>
#include <sys/syscall.h>
#include <unistd.h>

namespace parloom::speculate {

void Stretch::placeLane(Span addresses) {
  lane = addresses;
  heapBegin = lane.begin;
}

bool Stretch::begin(Assignment assignment, std::int64_t limit, const ProgramState &program) {
  reap(true);
  if (!record)
    record = static_cast<Record *>(mapPages(Record::capacity, MAP_SHARED));
  surroundings = Surroundings::current(program.floatState);
  if (!record || surroundings.codeGeneration == 0)
    return false;
  constexpr std::size_t keptBytes = std::size_t{32} << 20;
  if (record->logged > keptBytes)
    madvise(pointerTo(addressOf(record) + keptBytes), Record::capacity - keptBytes, MADV_REMOVE);
  new (record) Record{};
  record->limit = limit;
  record->claimed = first = assignment.start;
  preview = {};
  if (heapBegin + Arena::capacity > lane.end)
    heapBegin = lane.begin;
  assignment.record = record;
  assignment.heapBegin = heapBegin;
  program.floatState.restore();
  process = std::max(startHidden(runHelper, &assignment, program.errorNumber), 0);
  return used = process != 0;
}

std::int64_t Stretch::reached() const {
  switch (record->outcome()) {
  case Outcome::Running:
    return std::min(record->claimed.load(), limit());
  case Outcome::Finished:
    return record->end;
  default:
    return first;
  }
}

void Stretch::shorten(std::int64_t wanted) {
  const std::int64_t before = limit();
  while (true) {
    record->limit = wanted = std::min(wanted, before);
    const std::int64_t claimed = record->claimed;
    if (claimed <= wanted || wanted == before)
      return;
    wanted = claimed;
  }
}

Refusal Stretch::wait(std::int64_t timeoutNs) {
  if (const Refusal refusal = preview.advance(*record))
    return refusal;
  // Waking from sleep takes longer than most waits.
  const std::int64_t spinUntil = nowNs() + std::min(timeoutNs, 300 * microsecond);
  while (isRunning() && nowNs() < spinUntil)
    cpu::relax();
  if (!isRunning() || timeoutNs <= 300 * microsecond)
    return {};
  const timespec timeout{timeoutNs / second, timeoutNs % second};
  syscall(SYS_futex, &record->state, FUTEX_WAIT, static_cast<std::uint32_t>(Outcome::Running),
          &timeout);
  reap(false);
  return process == 0 && isRunning() ? Refusal{"was killed"} : Refusal{};
}

bool Stretch::isOnTrack() const { return preview.isComplete() && record->claimed > first; }

Refusal Stretch::apply(std::int32_t checkpoint, ProgramState &program) {
  if (record->firstCheckpoint != checkpoint)
    return {"began at another place"};
  if (surroundings != Surroundings::current(program.floatState))
    return {"began with another locale, rounding mode or set of libraries"};
  const ReplayResult result = replay(*record, program);
  if (result.heapEnd != 0)
    heapBegin = result.heapEnd;
  return result.refusal;
}

void Stretch::discard() {
  if (process != 0 && isRunning())
    kill(process, SIGKILL);
  // Once the lane has wrapped around, old survivors may be in the way.
  if (record->outcome() == Outcome::Stopped && record->reason == heapInUse)
    heapBegin += Arena::capacity;
  used = false;
}

void Stretch::reap(bool wait) {
  if (process != 0 && reapHidden(process, wait))
    process = 0;
}

void Stretch::disown() {
  if (record && !actionsAreOwed())
    munmap(record, Record::capacity);
  record = nullptr;
  process = 0;
  used = false;
}

} // namespace parloom::speculate
