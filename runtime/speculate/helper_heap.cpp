#include "runtime/speculate/helper_heap.h"

#include "runtime/speculate/body_tracking.h"
#include "runtime/speculate/observer.h"
#include "runtime/speculate/record_writer.h"

#include <cstring>
#include <malloc.h>

namespace parloom::speculate {

Array<std::uintptr_t> freedByTail;

namespace {

/// For blocks that the program will never see.
Arena scratchHeap;
/// This helper's own pointer for each handle.
Array<void *> guessedBlocks;

bool publishes() { return (mode == Mode::Body || mode == Mode::Trace) && internalHeapUsers == 0; }

Span spanOf(void *block) { return {addressOf(block), addressOf(block) + Arena::sizeOf(block)}; }

void *allocate(std::size_t size, std::size_t alignment, bool zeroed) {
  if (!publishes())
    return scratchHeap.allocate(size, alignment, zeroed);
  void *block = stretchHeap.allocate(size, alignment, zeroed);
  if (mode == Mode::Trace)
    observer->allocated(spanOf(block));
  return block;
}

void release(void *block) {
  const std::uintptr_t address = addressOf(block);
  if (stretchHeap.holds(address)) {
    if (mode == Mode::HelperTail)
      freedByTail.push(address);
    else
      releaseStretchBlock(block);
  } else if (scratchHeap.holds(address)) {
    scratchHeap.release(block);
  } else if (mode == Mode::Body && internalHeapUsers == 0) {
    logEvent(EventKind::Free, address, 0);
  }
}

/// Has the program fill the new block from the old. Until a body reads them, the bytes are no
/// input.
void logCopy(void *to, BlockCopy copy) {
  *static_cast<BlockCopy *>(logEvent(EventKind::Copy, addressOf(to), sizeof copy)) = copy;
  lendHeapBytes({addressOf(to), addressOf(to) + copy.size});
}

/// Leaves to the program the bytes that only it knows.
void trackMove(Span from, void *to, std::size_t room) {
  if (isPrivate(from))
    return;
  logCopy(to, {from.begin, room, from.size()});
  const bool fresh = stretchHeap.holds(from.begin);
  forEachRun(from, [&](Span run, abi::Shadow state) {
    if (state == abi::Counter4 || state == abi::Counter8)
      bodyReads(run);
    else if (state != abi::Written && (!fresh || state != abi::Unseen))
      return;
    const std::uintptr_t moved = addressOf(to) + (run.begin - from.begin);
    reclaimHeapBytes({moved, moved + run.size()});
  });
}

void *resize(void *block, std::size_t size) {
  if (size == 0) {
    release(block);
    return nullptr;
  }
  const bool fresh = stretchHeap.holds(addressOf(block));
  if (fresh && mode == Mode::HelperTail)
    stop("reallocates a body's block in its tail");
  if (fresh && mode == Mode::Body && Arena::resizeInPlace(block, size))
    return block;
  const bool isHandle = handles.holds(addressOf(block));
  void *source = isHandle ? guessedBlocks[addressOf(block) - handles.begin] : block;
  const std::size_t kept = std::min(malloc_usable_size(source), size);
  void *moved = allocate(size, 16, false);
  std::memcpy(moved, source, kept);
  if (isHandle) {
    ownRecord->needsFootprints = true;
    logCopy(moved, {addressOf(block), size, size});
  } else if (mode == Mode::Body && publishes()) {
    trackMove({addressOf(block), addressOf(block) + kept}, moved, size);
  } else if (mode == Mode::HelperTail && internalHeapUsers == 0) {
    noteRead(block, kept);
  }
  release(block);
  return moved;
}

constexpr heap::Allocator allocator{allocate, resize, release};

} // namespace

void *bodyLoadsOwner(void **place) {
  const Span bytes{addressOf(place), addressOf(place + 1)};
  if (!*place || stretchHeap.holds(bytes.begin) || helperStack.holds(bytes.begin) ||
      stretchTouched(static_cast<void *>(place), bytes.size())) {
    bodyReads(bytes);
    return *place;
  }
  logEvent(EventKind::Hold, bytes.begin, 0);
  guessedBlocks.push(*place);
  return pointerTo(handles.begin + guessedBlocks.size() - 1);
}

void releaseStretchBlock(void *block) {
  reclaimHeapBytes(spanOf(block));
  stretchHeap.release(block);
}

void installHelperHeap(std::uintptr_t begin) {
  scratchHeap.place(heap::zoneBegin);
  stretchHeap.place(begin);
  __parloom_heap.tracked = &allocator;
}

} // namespace parloom::speculate
