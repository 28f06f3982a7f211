// A helper's allocator: size classes over one span, which can be walked for the live blocks.
#pragma once

#include "runtime/speculate/storage.h"

namespace parloom::speculate {

class Arena {
public:
  /// The most that one stretch may allocate, not counting blocks that it reuses.
  static constexpr std::size_t capacity = std::size_t{3} << 30;

  /// Maps the span on first use.
  void place(std::uintptr_t begin);

  void *allocate(std::size_t size, std::size_t alignment, bool zeroed);
  void release(void *block);

  [[nodiscard]] bool holds(std::uintptr_t address) const { return used.holds(address); }
  [[nodiscard]] Span span() const { return used; }

  template <typename Visit> void forEachLiveBlock(Visit visit) const {
    for (std::uintptr_t at = used.begin; at < used.end;) {
      const Header &header = *pointerTo<Header>(at);
      at += sizeof header;
      if (header.live)
        visit(Span{at, at + sizeOf(pointerTo(at))});
      at += header.room;
    }
  }

  static std::size_t sizeOf(void *block) { return heap::BlockHeader::of(block).size(); }

  /// Grows a block within its class, if it can.
  static bool resizeInPlace(void *block, std::size_t size);

private:
  struct Header {
    std::uint32_t room;
    std::uint16_t sizeClass;
    std::uint16_t live;
    std::size_t chunkSize;
  };
  static_assert(sizeof(Header) == sizeof(heap::BlockHeader));

  Header &carve(std::size_t room, std::size_t alignment);

  Span used;
  bool mapped = false;
  void *freeLists[128] = {};
};

} // namespace parloom::speculate
