// The calls that tracked code and models make, each passed on to whoever runs them in this mode.
#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/helper.h"
#include "runtime/speculate/helper_heap.h"
#include "runtime/speculate/observer.h"
#include "runtime/speculate/ready_ranges.h"
#include "runtime/speculate/record_writer.h"
#include "runtime/speculate/tail_marks.h"
#include "runtime/speculate/tail_replay.h"

namespace parloom::speculate {

Mode mode;
const Observer *observer;
unsigned internalHeapUsers;
ModelHooks *modelHooks;

namespace {

Span spanOf(const void *address, std::size_t size) {
  return {addressOf(address), addressOf(address) + size};
}

/// A prediction logs nothing, so it takes whole pages off the slow path.
void ignorePages(Span span) {
  useShadow(span);
  setShadow(span.pagesAround(), abi::Written);
}

__attribute__((always_inline)) inline void touch(Span span, bool writes) {
  if (span.size() == 0)
    return;
  switch (mode) {
  case Mode::Body:
    writes ? bodyWrites(span) : bodyReads(span);
    break;
  case Mode::Skip:
    ignorePages(span);
    break;
  case Mode::HelperTail:
    if (!isOnTailsStack(span))
      helperTailTouches(span, writes);
    tailMarks.add(span, writes);
    break;
  case Mode::ReplayTail:
    replayedTailTouches(span, writes);
    tailMarks.add(span, writes);
    break;
  case Mode::Trace:
    observer->touched(span, writes);
    break;
  case Mode::Program:
    break;
  }
}

void touchUnlessReady(Span span, bool writes) {
  if (mode == Mode::Skip || (mode == Mode::Body && isReady(span, writes)))
    return;
  touch(span, writes);
}

} // namespace

void noteRead(const void *address, std::size_t size) {
  touchUnlessReady(spanOf(address, size), false);
}

void noteWrite(void *address, std::size_t size) { touchUnlessReady(spanOf(address, size), true); }

void noteHiddenState(const void *key, const char *name) {
  if (mode == Mode::Trace)
    observer->advancedHiddenState(key, name, true);
}

void noteChangingInput(const char *name) {
  if (mode == Mode::Trace)
    observer->advancedHiddenState(name, name, false);
}

void stopAt(const char *reason, const char *name) {
  if (mode == Mode::ReplayTail)
    abandonTail(reason, name);
  if (mode == Mode::Trace)
    observer->stopped(reason, name);
  // In the program, only a replay's own bookkeeping can run out of memory.
  if (mode == Mode::Program)
    abandonTail(reason, name);
  ownRecord->reason = reason;
  ownRecord->reasonName = name;
  endHelper(Outcome::Stopped);
}

void stop(const char *reason) { stopAt(reason, nullptr); }

InternalHeap::InternalHeap() { ++internalHeapUsers; }
InternalHeap::~InternalHeap() { --internalHeapUsers; }

Action &addAction(const ActionKind &kind, std::size_t payloadSize) {
  const std::size_t size = sizeof(Action) + payloadSize;
  static Array<std::uint64_t> dropped;
  void *place = nullptr;
  if (mode == Mode::Body) {
    place = logEvent(EventKind::Action, 0, size);
  } else if (mode == Mode::ReplayTail) {
    place = placeForTailAction(size);
  } else {
    dropped.truncate(0);
    place = dropped.extend(size / 8 + 1);
  }
  return *static_cast<Action *>(place) = {&kind, payloadSize};
}

void addModelHooks(ModelHooks &hooks) {
  hooks.next = modelHooks;
  modelHooks = &hooks;
}

PARLOOM_COLD_ENTRY void __parloom_load(const void *address, std::size_t size) {
  touch(spanOf(address, size), false);
}

PARLOOM_COLD_ENTRY void __parloom_store(void *address, std::size_t size) {
  touch(spanOf(address, size), true);
}

PARLOOM_COLD_ENTRY void __parloom_add(void *address, std::size_t size) {
  if (mode == Mode::Body)
    bodyAdds(spanOf(address, size));
  else
    touch(spanOf(address, size), true);
}

PARLOOM_COLD_SSE_ENTRY void __parloom_load_sse(const void *address, std::size_t size) {
  touch(spanOf(address, size), false);
}

PARLOOM_COLD_SSE_ENTRY void __parloom_store_sse(void *address, std::size_t size) {
  touch(spanOf(address, size), true);
}

PARLOOM_ENTRY void *__parloom_load_owner(void **place) {
  if (mode == Mode::Body)
    return bodyLoadsOwner(place);
  if (mode != Mode::Trace)
    noteRead(static_cast<void *>(place), sizeof *place);
  return *place;
}

PARLOOM_ENTRY void __parloom_read(const void *address, std::size_t size) {
  noteRead(address, size);
}
PARLOOM_ENTRY void __parloom_write(void *address, std::size_t size) { noteWrite(address, size); }

PARLOOM_ENTRY void __parloom_stop(const char *reason, const char *name) { stopAt(reason, name); }

} // namespace parloom::speculate
