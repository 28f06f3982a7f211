#include "runtime/speculate/tail_replay.h"

#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/faults.h"
#include "runtime/speculate/observer.h"
#include "runtime/speculate/tail_marks.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

namespace parloom::speculate {

Transaction transaction;

namespace {

Array<Span> changedSpans;
Array<std::uint8_t> oldBytes;
Array<void *> allocatedBlocks;
PerByte<bool> lentBytes;
PerByte<bool> touchedByTails;

/// Actions must not move, so they get a fixed span.
constexpr std::size_t tailActionRoom = std::size_t{64} << 20;
std::uint8_t *tailActions;
std::size_t tailActionBytes;

struct sigaction programHandlers[std::size(faultSignals)];
std::uintptr_t programShadowBase;
std::uintptr_t tailsStackEnd;

/// While one lives, the malloc family is the program's own.
class PlainHeap {
public:
  PlainHeap() { __parloom_heap.tracked = nullptr; }
  ~PlainHeap() { __parloom_heap.tracked = tracked; }
  PlainHeap(const PlainHeap &) = delete;
  PlainHeap &operator=(const PlainHeap &) = delete;

private:
  const heap::Allocator *tracked = __parloom_heap.tracked;
};

void *allocate(std::size_t size, std::size_t alignment, bool zeroed) {
  const PlainHeap plain;
  void *block = nullptr;
  if (alignment != 16)
    block = posix_memalign(&block, alignment, size) == 0 ? block : nullptr;
  else
    block = zeroed ? std::calloc(1, size) : std::malloc(size);
  if (!block)
    stop(outOfMemory);
  if (internalHeapUsers == 0)
    allocatedBlocks.push(block);
  return block;
}

void release(void *block) {
  const PlainHeap plain;
  if (internalHeapUsers == 0)
    transaction.blocksToFree.push(block);
  else
    std::free(block);
}

void *resize(void *block, std::size_t size) {
  if (transaction.record->heap.holds(addressOf(block)))
    stop("reallocates a body's block in its tail");
  void *moved = size ? allocate(size, 16, false) : nullptr;
  const std::size_t kept = std::min(malloc_usable_size(block), size);
  if (moved) {
    noteRead(block, kept);
    std::memcpy(moved, block, kept);
  }
  release(block);
  return moved;
}

constexpr heap::Allocator allocator{allocate, resize, release};

std::uintptr_t firstNotLent(Span span) {
  while (span.begin < span.end) {
    Span part = span.takePage();
    for (const bool *lent = &lentBytes[part.begin]; part.begin < part.end; ++part.begin, ++lent)
      if (!*lent)
        return part.begin;
  }
  return 0;
}

void fill(PerByte<bool> &marks, Span span, bool value) {
  while (span.begin < span.end) {
    const Span part = span.takePage();
    std::memset(&marks[part.begin], value, part.size());
  }
}

void leaveTail() {
  mode = Mode::Program;
  __parloom_heap.tracked = nullptr;
  internalHeapUsers = 0;
}

} // namespace

void Transaction::begin(Record &replayed) {
  record = &replayed;
  refusal = {};
  actions.truncate(0);
  blocksToFree.truncate(0);
  changedSpans.truncate(0);
  oldBytes.truncate(0);
  allocatedBlocks.truncate(0);
  lentBytes.clear();
  touchedByTails.clear();
  tailActionBytes = 0;
}

void Transaction::remember(Span span) {
  const std::size_t held = oldBytes.size();
  // A fault while copying must leave the two lists in step.
  oldBytes.extend(span.size());
  oldBytes.truncate(held);
  std::memcpy(oldBytes.end(), pointerTo(span.begin), span.size());
  changedSpans.push(span);
  oldBytes.extend(span.size());
}

void Transaction::undo() {
  const std::uint8_t *old = oldBytes.end();
  for (const Span *span = changedSpans.end(); span-- != changedSpans.begin();) {
    old -= span->size();
    // The write may have faulted on memory that is read-only.
    if (std::memcmp(pointerTo(span->begin), old, span->size()) != 0)
      std::memcpy(pointerTo(span->begin), old, span->size());
  }
  for (void *block : allocatedBlocks)
    std::free(block);
}

void Transaction::setLent(Span span, bool lent) {
  if (record->needsFootprints)
    fill(lentBytes, span, lent);
}

bool Transaction::touched(Span span) {
  if (!record->hasTails)
    return false;
  for (std::uintptr_t at = span.begin; at < span.end; ++at)
    if (touchedByTails[at])
      return true;
  return firstConflict(span, true) != 0;
}

std::uintptr_t Transaction::firstConflict(Span span, bool writes) {
  if (span.overlaps(record->heap) || span.overlaps(helperStack))
    return firstNotLent(span);
  const std::span footprints(record->footprints(), record->footprintCount);
  const auto isBefore = [span](const Footprint &used) { return used.span.end <= span.begin; };
  // A tail comes back to the same few places, so the last search near this one usually holds.
  static std::size_t hints[256];
  std::size_t &hint = hints[span.begin / 256 % std::size(hints)];
  if (hint > footprints.size() || (hint != 0 && !isBefore(footprints[hint - 1])) ||
      (hint != footprints.size() && isBefore(footprints[hint])))
    hint = std::ranges::partition_point(footprints, isBefore) - footprints.begin();
  for (auto used = footprints.begin() + static_cast<std::ptrdiff_t>(hint);
       used != footprints.end() && used->span.begin < span.end; ++used)
    if (writes || !used->onlyRead)
      if (const std::uintptr_t address = firstNotLent(
              {std::max(span.begin, used->span.begin), std::min(span.end, used->span.end)}))
        return address;
  return 0;
}

bool beginTails() {
  if (!mapPagesAt(shadowSpace))
    return false;
  madvise(pointerTo(shadowSpace.begin), shadowSpace.size(), MADV_NOHUGEPAGE);
  programShadowBase = cpu::shadowBase();
  cpu::setShadowBase(shadowDistance);
  // A tail that crashes must do so in plain code, after the output that precedes it.
  struct sigaction action{};
  action.sa_handler = [](int) { abandonTail("crashes in its tail", nullptr); };
  action.sa_flags = SA_NODEFER;
  for (std::size_t i = 0; i < std::size(faultSignals); ++i)
    sigaction(faultSignals[i], &action, &programHandlers[i]);
  return true;
}

void endTails() {
  for (std::size_t i = 0; i < std::size(faultSignals); ++i)
    sigaction(faultSignals[i], &programHandlers[i], nullptr);
  cpu::setShadowBase(programShadowBase);
  munmap(pointerTo(shadowSpace.begin), shadowSpace.size());
}

void replayTail(abi::Tail tail, TailRun &run) {
  Array<void *> &freed = transaction.blocksToFree;
  const std::size_t freedBefore = freed.size();
  tailsStackEnd = addressOf(__builtin_frame_address(0));
  mode = Mode::ReplayTail;
  __parloom_heap.tracked = &allocator;
  tailMarks.begin(shadowDistance);
  const std::int32_t result = tail(run.frame);
  tailMarks.end();
  leaveTail();
  if (result != run.result)
    abandonTail("takes another path after its tail", nullptr);
  for (const std::uintptr_t block : std::span(run.freed(), run.freeCount)) {
    void **found = std::find(freed.begin() + freedBefore, freed.end(), pointerTo(block));
    if (found == freed.end())
      abandonTail("frees other blocks in its tail", nullptr);
    *found = freed.end()[-1];
    freed.truncate(freed.size() - 1);
  }
}

void abandonTail(const char *reason, const char *name, std::uintptr_t address) {
  leaveTail();
  transaction.refusal = {reason, name, address};
  _longjmp(transaction.abandoned, 1);
}

void replayedTailTouches(Span span, bool writes) {
  if (span.begin >= addressOf(__builtin_frame_address(0)) && span.end <= tailsStackEnd)
    return;
  if (const std::uintptr_t address = transaction.firstConflict(span, writes))
    abandonTail("has a tail and a body that share the byte at", nullptr, address);
  fill(touchedByTails, span, true);
  if (writes)
    transaction.remember(span);
}

void *placeForTailAction(std::size_t size) {
  if (!tailActions)
    tailActions = static_cast<std::uint8_t *>(mapPages(tailActionRoom));
  if (!tailActions || size > tailActionRoom - tailActionBytes)
    stop(outOfMemory);
  void *place = tailActions + tailActionBytes;
  tailActionBytes += roundUp(size, alignof(Action));
  transaction.actions.push(static_cast<Action *>(place));
  return place;
}

} // namespace parloom::speculate
