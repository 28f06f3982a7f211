#include "runtime/speculate/survivors.h"

#include <cstdlib>

namespace parloom::speculate {

bool SurvivorPages::map(const Record &record, std::uintptr_t survivorsEnd) {
  // Each slice may cost a mapping, and the kernel allows a process only so many.
  constexpr std::size_t maxSlices = 16384;
  *this = {};
  mayHoldLitter = record.usesHeapEarly;
  const std::uintptr_t end = mayHoldLitter ? record.heap.end : survivorsEnd;
  if (end == 0)
    return true;
  const Span span{record.heap.begin, roundUp(end, pageSize)};
  if (__parloom_heap.liveSlices >= maxSlices || !mapPagesAt(span))
    return false;
  mapped = span;
  __parloom_heap.ownsZone = true;
  if (survivorsEnd == 0)
    return true;
  const std::size_t pages = (roundUp(survivorsEnd, pageSize) - span.begin) / pageSize;
  slice = static_cast<heap::Slice *>(
      std::calloc(1, sizeof(heap::Slice) + pages * sizeof(std::uint16_t)));
  if (!slice)
    return false;
  slice->begin = span.begin;
  slice->pages = pages;
  return true;
}

void SurvivorPages::adopt(Span block) {
  heap::BlockHeader &header = heap::BlockHeader::of(pointerTo(block.begin));
  header.slice = slice;
  header.setSize(block.size());
  const std::size_t last = (block.end - 1 - slice->begin) / pageSize;
  for (std::size_t page = (addressOf(&header) - slice->begin) / pageSize; page <= last; ++page)
    ++slice->blocksOnPage()[page];
  if (slice->liveBlocks++ == 0)
    ++__parloom_heap.liveSlices;
}

std::uintptr_t SurvivorPages::trim() {
  const std::size_t pages = slice && slice->liveBlocks != 0 ? slice->pages : 0;
  const std::uintptr_t end = mapped.begin + pages * pageSize;
  if (end < mapped.end)
    munmap(pointerTo(end), mapped.end - end);
  for (std::size_t page = 0; mayHoldLitter && page < pages; ++page) {
    const std::size_t first = page;
    while (page < pages && slice->blocksOnPage()[page] == 0)
      ++page;
    if (page != first)
      madvise(pointerTo(mapped.begin + first * pageSize), (page - first) * pageSize, MADV_DONTNEED);
  }
  if (pages == 0)
    std::free(slice);
  *this = {};
  return pages ? end : 0;
}

} // namespace parloom::speculate
