#include "runtime/speculate/scheduler.h"

#include "runtime/common/clock.h"
#include "runtime/speculate/helper_heap.h"
#include "runtime/speculate/ready_ranges.h"
#include "runtime/speculate/sandbox.h"

#include <algorithm>

namespace parloom::speculate {
namespace {

constexpr std::int64_t unknownEnd = INT64_MAX / 4;
/// Rounds start short, so that a wrong guess costs little, and double while they pay.
constexpr std::int64_t shortestRoundNs = 8 * millisecond;
constexpr std::int64_t usualRoundNs = 256 * millisecond;
constexpr std::int64_t longestRoundNs = second;
constexpr std::int64_t iterationsPerRound = 6;
/// In units of what a record costs the program. Page faults on both sides cost as much again.
constexpr std::int64_t leastRoundPerCost = 12;
constexpr std::int64_t aimedRoundPerCost = 120;
/// How often plain code looks for a free core.
constexpr std::int64_t pollNs = 250 * microsecond;

} // namespace

void Scheduler::setWorkers(unsigned count) {
  workers = count;
  const std::size_t lanes = std::size_t{2} * workers;
  const std::uintptr_t laneSize = (heap::zoneEnd - firstLane) / lanes & ~(pageSize - 1);
  for (std::size_t i = 0; i < lanes; ++i)
    pool[i].placeLane({firstLane + i * laneSize, firstLane + (i + 1) * laneSize});
}

void Scheduler::enter(const abi::Region &entered, abi::Frame &enteredFrame,
                      RegionState &regionState) {
  region = &entered;
  frame = &enteredFrame;
  state = &regionState;
  state->roundNs = std::max(state->roundNs, shortestRoundNs);
  iteration = 0;
  end = region->checkpoints > 1 ? region->checkpoints : unknownEnd;
  longestIterationNs = state->iterationNs;
  forked = gained = false;
  leastApplyNs = 0;
}

void Scheduler::countPlainRun(std::int64_t passed) {
  if (passed <= 0)
    return;
  const std::int64_t elapsed = nowNs() - resumedNs;
  iteration += passed;
  state->iterations += passed;
  state->plainNs += elapsed;
  const std::int64_t sample = std::max<std::int64_t>(elapsed / passed, 1);
  longestIterationNs = std::max(longestIterationNs, sample);
  // A long run outweighs what was known before.
  const std::int64_t weight = std::clamp<std::int64_t>(64 * elapsed / shortestRoundNs, 2, 48);
  state->iterationNs =
      std::max<std::int64_t>((state->iterationNs * (64 - weight) + sample * weight) / 64, 1);
}

void Scheduler::drop(std::size_t index, Episode outcome) {
  noteEpisode(*state, outcome, ahead[index]->beganNs);
  ahead[index]->discard();
  std::copy(ahead + index + 1, ahead + aheadCount--, ahead + index);
}

void Scheduler::dropAll() {
  while (aheadCount != 0)
    drop(aheadCount - 1);
}

/// Backs off for a time that doubles with each failure, so that failures cost a bounded part.
void Scheduler::judge(bool paid, std::int64_t costNs) {
  if (paid) {
    gained = true;
    state->failures = 0;
    // In each round the program waits for half an iteration, so a round needs several.
    const std::int64_t ceiling =
        std::max(std::clamp(aimedRoundPerCost * costNs, usualRoundNs, longestRoundNs),
                 iterationsPerRound * state->iterationNs);
    state->roundNs = std::min(2 * std::max(state->roundNs, state->iterationNs), ceiling);
    return;
  }
  state->roundNs = std::max(state->roundNs / 2, shortestRoundNs);
  state->readsExactly |= ++state->failures >= 2;
  if (state->failures > 2)
    state->pausedUntilNs =
        nowNs() + (std::max(costNs, millisecond) << std::min(state->failures, 10U));
}

void Scheduler::surveyHelpers() {
  if (state->tripwire.look(nowNs()))
    dropAll();
  for (std::size_t i = aheadCount; i-- > 0;) {
    const Record &record = ahead[i]->result();
    const Outcome outcome = record.outcome();
    if (outcome == Outcome::RegionEndedFirst ||
        (outcome == Outcome::Finished && record.nextCheckpoint >= region->checkpoints))
      end = record.end;
    if (outcome == Outcome::Stopped) {
      ++state->stopped;
      state->noteRefusal({record.reason, record.reasonName});
      judge(false, forkNs);
    }
    if (ahead[i]->start() < iteration ||
        (outcome != Outcome::Running && ahead[i]->reached() == ahead[i]->start()))
      drop(i);
  }
  if (end <= iteration) {
    // A helper's prediction was wrong.
    end = unknownEnd;
    judge(false, forkNs);
  }
}

std::int64_t Scheduler::helperShare(std::int64_t programIterations) const {
  return std::max<std::int64_t>(programIterations * state->helperPace / 100, 1);
}

/// How many iterations the program keeps for itself before the next new stretch.
std::int64_t Scheduler::programShare(unsigned freeCores) const {
  const std::int64_t round = state->roundNs / state->iterationNs;
  if (end == unknownEnd)
    return std::max<std::int64_t>(round, 1);
  std::int64_t left = end - iteration;
  std::int64_t helpers = freeCores;
  for (const Stretch *stretch : std::span(ahead, aheadCount)) {
    left -= stretch->reached() - stretch->start();
    helpers += stretch->isRunning();
  }
  const std::int64_t pace = 100 + helpers * state->helperPace;
  return std::max<std::int64_t>(std::min(round, (left * 100 + pace / 2) / pace), 1);
}

bool Scheduler::findPlace(std::int64_t share, Placement &placement) {
  const std::int64_t helperPart = helperShare(std::max<std::int64_t>(share, 1));
  const std::int64_t worthwhile = 1 + 3 * (forkNs + leastApplyNs) / state->iterationNs;
  std::int64_t cursor = iteration;
  for (std::size_t i = 0;; ++i) {
    const bool last = i == aheadCount;
    const std::int64_t gapEnd = last ? end : ahead[i]->start();
    if (gapEnd - cursor - share >= std::max(worthwhile, last ? 1 : helperPart / 2)) {
      if (i > 0) {
        ahead[i - 1]->shorten(cursor);
        cursor = ahead[i - 1]->isRunning() ? ahead[i - 1]->limit() : ahead[i - 1]->reached();
      }
      // A helper that the program forgets, say after a longjmp, must end by itself.
      const std::int64_t start = cursor + share;
      placement = {i, start, std::min(last ? unknownEnd : gapEnd, start + 8 * helperPart)};
      return start < placement.limit;
    }
    if (last)
      return false;
    share = std::max<std::int64_t>(share - std::max<std::int64_t>(gapEnd - cursor, 0), 0);
    const Stretch &next = *ahead[i];
    cursor = next.reached();
    if (next.isRunning())
      cursor = std::min(next.limit(), std::max(cursor, next.start() + helperPart));
  }
}

void Scheduler::startHelpers(std::int32_t checkpoint, bool programWaits,
                             const ProgramState &program) {
  unsigned busy = programWaits ? 0 : 1;
  for (const Stretch *stretch : std::span(ahead, aheadCount))
    busy += stretch->isRunning();
  for (; busy < workers && aheadCount < std::size_t{2} * workers; ++busy) {
    const std::int64_t began = nowNs();
    Placement place{};
    if (began < state->pausedUntilNs ||
        !(findPlace(programShare(workers - busy), place) || (programWaits && findPlace(0, place))))
      return;
    // Take turns, so that a slot's last helper has had time to go.
    Stretch *stretch = nullptr;
    while (!stretch || stretch->inUse())
      stretch = &pool[nextSlot++ % (2 * workers)];
    readsSettingsAhead = !state->readsExactly;
    const Assignment assignment{region, frame, checkpoint, iteration, place.start, nullptr, 0};
    if (!canStartHelpers() || !stretch->begin(assignment, place.limit, program)) {
      state->noteRefusal({"cannot start a helper in this process"});
      state->pausedUntilNs = began + second;
      return;
    }
    std::copy_backward(ahead + place.index, ahead + aheadCount, ahead + aheadCount + 1);
    ahead[place.index] = stretch;
    stretch->beganNs = began;
    ++aheadCount;
    forked = true;
    forkNs = nowNs() - began;
    state->overheadNs += forkNs;
  }
}

Refusal Scheduler::awaitFirst(std::int32_t checkpoint, const ProgramState &program) {
  Stretch &stretch = *ahead[0];
  const std::int64_t began = nowNs();
  const std::int64_t patienceNs = 100 * millisecond + 8 * longestIterationNs;
  // The program's core is free meanwhile. But a helper that starts before this record is applied
  // has more to predict, so only a long wait is worth it.
  const std::int64_t briefNs = std::max(2 * millisecond, 4 * forkNs);
  Refusal refusal = stretch.wait(state->iterationNs > 4 * briefNs ? 0 : briefNs);
  if (!refusal && stretch.isRunning())
    startHelpers(checkpoint, true, program);
  while (!refusal && stretch.isRunning()) {
    refusal = stretch.wait(10 * millisecond);
    if (nowNs() - began > patienceNs && stretch.isRunning() && !stretch.isOnTrack())
      refusal = {"does not finish"};
  }
  state->waitNs += nowNs() - began;
  return refusal;
}

std::int32_t Scheduler::takeFirst(std::int32_t checkpoint, ProgramState &program) {
  Stretch &stretch = *ahead[0];
  const Record &record = stretch.result();
  const std::int64_t arrived = nowNs();
  stretch.shorten(stretch.start());
  if (stretch.isRunning() && stretch.reached() == stretch.start()) {
    // The helper is still predicting: its head is too slow, or it has no core.
    drop(0);
    judge(false, forkNs);
    state->roundNs = std::min(4 * state->roundNs, usualRoundNs);
    return checkpoint;
  }
  Refusal refusal = stretch.isRunning() ? awaitFirst(checkpoint, program) : Refusal{};
  if (!refusal && stretch.reached() == stretch.start())
    return checkpoint; // The next survey finds out why.
  const std::int64_t began = nowNs();
  if (!refusal)
    refusal = stretch.apply(checkpoint, program);
  const std::int64_t applyNs = nowNs() - began;
  state->overheadNs += applyNs;
  noteEpisode(*state, Episode::Waiting, arrived);
  drop(0, refusal ? Episode::Refused : Episode::Accepted);
  if (refusal) {
    ++state->refused;
    if (refusal.address != 0)
      state->tripwire.watch(refusal.address, nowNs());
    state->noteRefusal(refusal);
    judge(false, 2 * forkNs + (nowNs() - arrived));
    end = region->checkpoints > 1 ? end : unknownEnd;
    return checkpoint;
  }
  const std::int64_t count = record.end - iteration;
  iteration = record.end;
  ++state->accepted;
  state->tripwire.noteAccepted(stretch.beganNs);
  state->iterations += count;
  state->parallelIterations += count;
  state->helperNs += record.workNs;
  const std::int64_t savedNs = count * state->iterationNs;
  const std::int64_t pace = std::clamp<std::int64_t>(100 * savedNs / (record.workNs + 1), 20, 100);
  state->helperPace = (3 * state->helperPace + pace) / 4;
  // Much of the cost is the same for any length, so a round that was too short to pay must grow.
  // But only by steps, since a long wait may have been an accident.
  const std::int64_t leastRoundNs = std::min(
      {leastRoundPerCost * (forkNs + nowNs() - arrived), 4 * state->roundNs, usualRoundNs});
  // Where iterations are uneven, the helper's own time is the better guide to what it saved.
  judge(std::max(savedNs, record.workNs / 4) > forkNs + applyNs, forkNs + applyNs);
  state->roundNs = std::max(state->roundNs, leastRoundNs);
  leastApplyNs = leastApplyNs == 0 ? applyNs : std::min(leastApplyNs, applyNs);
  return record.nextCheckpoint;
}

std::int32_t Scheduler::advance(std::int32_t checkpoint, std::int64_t passed,
                                ProgramState &program) {
  countPlainRun(passed);
  surveyHelpers();
  while (aheadCount != 0 && ahead[0]->start() == iteration) {
    checkpoint = takeFirst(checkpoint, program);
    if (checkpoint >= region->checkpoints || actionsAreOwed()) {
      frame->countdown = INT64_MAX;
      return checkpoint;
    }
    surveyHelpers();
  }
  startHelpers(checkpoint, false, program);
  std::int64_t run = std::max<std::int64_t>(pollNs / state->iterationNs, 1);
  if (aheadCount != 0)
    run = std::min(run, ahead[0]->start() - iteration);
  frame->countdown = run;
  resumedNs = nowNs();
  return checkpoint;
}

void Scheduler::leave(std::int64_t passed) {
  countPlainRun(passed);
  dropAll();
  // A helper left behind would show if the program went on to call exec.
  for (Stretch &stretch : std::span(pool, std::size_t{2} * workers))
    stretch.reap(true);
  if (forked && !gained)
    judge(false, 2 * forkNs);
}

void Scheduler::disownHelpers() {
  aheadCount = 0;
  for (Stretch &stretch : std::span(pool, std::size_t{2} * workers))
    stretch.disown();
}

} // namespace parloom::speculate
