// Memory that lasts for one entry of a loop.
#pragma once

#include "runtime/threads/guard/pages.h"

#include <algorithm>
#include <cstdint>

namespace parloom::threads::guard {

/// Frees nothing during an entry: that could unmap pages that were found readable.
class Scratch {
public:
  ~Scratch() { freeBlocks(); }

  /// Returns null past the limit, or without memory.
  template <typename Element> Element *allocate(std::uint64_t count) {
    if (count > (limit - total) / sizeof(Element))
      return nullptr;
    const std::uint64_t bytes = (count * sizeof(Element) + 15) & ~std::uint64_t{15};
    if ((!last || bytes > last->size - used) && !grow(bytes))
      return nullptr;
    char *start = reinterpret_cast<char *>(last + 1) + used;
    used += bytes, total += bytes;
    return reinterpret_cast<Element *>(start);
  }

  /// Ends an entry. From the third on, entries of one size allocate nothing.
  void release() {
    if (last && (last->previous || last->size > mostKept)) {
      blockSize = std::clamp(total + total / 8, blockSize, mostKept);
      freeBlocks();
    }
    used = total = 0;
  }

private:
  static constexpr std::uint64_t limit = 256 << 20;
  static constexpr std::uint64_t mostKept = 32 << 20;

  struct Block {
    Block *previous;
    std::uint64_t size;
  };

  void freeBlocks() {
    while (Block *block = last) {
      last = block->previous;
      pages::release(block);
    }
  }

  bool grow(std::uint64_t bytes) {
    const std::uint64_t size = std::max(bytes, last ? std::uint64_t{16 << 10} : blockSize);
    auto *block = static_cast<Block *>(pages::allocate(sizeof(Block) + size));
    if (!block)
      return false;
    *block = {last, size};
    last = block, used = 0;
    return true;
  }

  Block *last = nullptr;
  std::uint64_t used = 0;
  std::uint64_t total = 0;
  std::uint64_t blockSize = 16 << 10;
};

} // namespace parloom::threads::guard
