#include "runtime/speculate/helper.h"

#include "runtime/common/clock.h"
#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/helper_heap.h"
#include "runtime/speculate/observer.h"
#include "runtime/speculate/ready_ranges.h"
#include "runtime/speculate/record_writer.h"
#include "runtime/speculate/sandbox.h"
#include "runtime/speculate/tail_marks.h"

#include <cerrno>

namespace parloom::speculate {
namespace {

std::uintptr_t tailsStackEnd;

void enterMode(Mode next) {
  mode = next;
  publishPrivateSpans();
}

/// Past these sizes a stretch ends with its current iteration, well before the hard limits.
bool isLarge() {
  constexpr std::size_t megabyte = std::size_t{1} << 20;
  return ownRecord->logged.load(std::memory_order_relaxed) + shadowedPages.size() * pageSize >
             128 * megabyte ||
         stretchHeap.span().size() > 256 * megabyte;
}

std::int32_t predictStart(const Assignment &task) {
  std::int32_t checkpoint = task.checkpoint;
  for (std::int64_t iteration = task.iteration; iteration < task.start; ++iteration) {
    checkpoint = task.region->skip(task.frame, checkpoint);
    if (checkpoint >= task.region->checkpoints) {
      ownRecord->end = iteration + 1;
      endHelper(Outcome::RegionEndedFirst);
    }
  }
  clearShadow();
  return checkpoint;
}

/// The program lowers the limit and then reads the claim; this is the other half of that handshake.
bool claim(std::int64_t iteration) {
  ownRecord->claimed.store(iteration + 1);
  return iteration < ownRecord->limit.load();
}

} // namespace

void runHelper(void *assignment) {
  const Assignment task = *static_cast<Assignment *>(assignment);
  Record &record = *(ownRecord = task.record);
  enterMode(Mode::Skip);
  enterSandbox({addressOf(&record), addressOf(&record) + Record::capacity});
  installHelperHeap(task.heapBegin);

  std::int32_t checkpoint = record.firstCheckpoint = predictStart(task);
  const std::int64_t began = nowNs();
  runModelHooks(&ModelHooks::beginStretch);
  cpu::FloatState::current().withoutFlags().restore();
  tracked_errno::beginTracking();
  enterMode(Mode::Body);
  std::int64_t iteration = task.start;
  while (checkpoint < task.region->checkpoints && !isLarge() && claim(iteration)) {
    checkpoint = task.region->step(task.frame, checkpoint);
    ++iteration;
  }

  record.floatFlags = cpu::FloatState::current();
  record.setsErrno = tracked_errno::endTracking();
  record.finalErrno = errno;
  runModelHooks(&ModelHooks::endStretch);
  logResults();
  record.nextCheckpoint = checkpoint;
  record.end = iteration;
  record.heap = stretchHeap.span();
  record.workNs = nowNs() - began;
  endHelper(Outcome::Finished);
}

bool isOnTailsStack(Span span) {
  if (!helperStack.holds(span.begin))
    return false;
  if (span.end > tailsStackEnd)
    stop("passes a variable-length array or an argument's copy to its tail");
  return true;
}

/// A tail cannot borrow from a helper's stack, which is not tracked. So a function on the way to a
/// tail keeps each variable at the same offset in ordinary memory.
PARLOOM_ENTRY void *__parloom_shared_local(void *variable) {
  return pointerTo(addressOf(variable) + sharedLocalsDistance);
}

PARLOOM_ENTRY std::int32_t __parloom_tail(abi::Tail tail, abi::Frame *frame) {
  if (mode != Mode::Body)
    return tail(frame);
  // The program's run of the tail decides errno and the flags, not this one.
  const cpu::FloatState floatState = cpu::FloatState::current();
  TailRun run{};
  run.frame = frame;
  run.setsErrno = tracked_errno::endTracking();
  run.errnoBefore = errno;
  tailsStackEnd = addressOf(__builtin_frame_address(0));
  enterMode(Mode::HelperTail);
  cpu::setShadowBase(blankShadowDistance);
  tailMarks.begin(blankShadowDistance);
  run.result = tail(frame);
  tailMarks.end();
  cpu::setShadowBase(shadowDistance);
  enterMode(Mode::Body);
  tracked_errno::beginTracking();
  floatState.restore();

  run.freeCount = freedByTail.size();
  auto *logged =
      static_cast<TailRun *>(logEvent(EventKind::Tail, reinterpret_cast<std::uintptr_t>(tail),
                                      sizeof run + run.freeCount * sizeof(std::uintptr_t)));
  *logged = run;
  std::ranges::copy(freedByTail, logged->freed());
  for (const std::uintptr_t block : freedByTail)
    releaseStretchBlock(pointerTo(block));
  freedByTail.truncate(0);
  ownRecord->hasTails = ownRecord->needsFootprints = true;
  return run.result;
}

} // namespace parloom::speculate
