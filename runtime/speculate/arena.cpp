#include "runtime/speculate/arena.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace parloom::speculate {
namespace {

struct SizeClass {
  unsigned index;
  std::size_t room;
};

/// Steps of 16 bytes up to 256, then four classes to each doubling.
SizeClass classOf(std::size_t size) {
  if (size <= 256) {
    const std::size_t room = roundUp(std::max<std::size_t>(size, 1), 16);
    return {static_cast<unsigned>(room / 16), room};
  }
  const unsigned shift = std::bit_width(size - 1) - 3;
  const std::size_t room = roundUp(size, std::size_t{1} << shift);
  return {static_cast<unsigned>(4 * shift + (room >> shift) - 12), room};
}

} // namespace

void Arena::place(std::uintptr_t begin) { used = {begin, begin}; }

Arena::Header &Arena::carve(std::size_t room, std::size_t alignment) {
  if (!mapped) {
    if (!mapPagesAt({used.begin, used.begin + capacity}))
      stop(heapInUse);
    // Past the first pages, fewer and larger faults are cheaper.
    constexpr std::size_t smallPages = 256 * pageSize;
    madvise(pointerTo(used.begin + smallPages), capacity - smallPages, MADV_HUGEPAGE);
    mapped = true;
  }
  const std::uintptr_t block = roundUp(used.end + sizeof(Header), alignment);
  if (block + room > used.begin + capacity)
    stop(outOfMemory);
  if (const std::size_t padding = block - sizeof(Header) - used.end)
    pointerTo<Header>(used.end)->room = padding - sizeof(Header);
  used.end = block + room;
  return pointerTo<Header>(block)[-1];
}

void *Arena::allocate(std::size_t size, std::size_t alignment, bool zeroed) {
  if (size > capacity / 2 || alignment > capacity / 2)
    stop(outOfMemory);
  if (!std::has_single_bit(alignment) || alignment < sizeof(void *))
    stop("asks for an unusual alignment");
  const SizeClass sizeClass = classOf(size);
  void *block = freeLists[sizeClass.index];
  if (block && addressOf(block) % alignment == 0) {
    freeLists[sizeClass.index] = *static_cast<void **>(block);
    if (zeroed)
      std::memset(block, 0, size);
  } else {
    Header &header = carve(sizeClass.room, std::max(alignment, sizeof(Header)));
    header.room = sizeClass.room;
    header.sizeClass = sizeClass.index;
    block = &header + 1;
  }
  static_cast<Header *>(block)[-1].live = 1;
  heap::BlockHeader::of(block).setSize(std::max<std::size_t>(size, 1));
  return block;
}

void Arena::release(void *block) {
  Header &header = static_cast<Header *>(block)[-1];
  if (addressOf(block) % sizeof header != 0 || header.live != 1)
    stop("frees a block twice");
  header.live = 0;
  *static_cast<void **>(block) = freeLists[header.sizeClass];
  freeLists[header.sizeClass] = block;
}

bool Arena::resizeInPlace(void *block, std::size_t size) {
  if (size > static_cast<Header *>(block)[-1].room || size < sizeOf(block))
    return false;
  heap::BlockHeader::of(block).setSize(size);
  return true;
}

} // namespace parloom::speculate
