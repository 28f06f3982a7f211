// The guard's memory. It avoids malloc, since a loop may be entered from a signal handler.
#pragma once

#include "runtime/common/pages.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <sys/mman.h>

namespace parloom::threads::pages {

/// Holds the size of the mapping.
inline constexpr std::size_t header = 16;

inline std::size_t &mappedSizeOf(void *block) {
  return *reinterpret_cast<std::size_t *>(static_cast<char *>(block) - header);
}

/// Zeroed, or null.
inline void *allocate(std::size_t size) {
  const std::size_t mapped = roundUp(size + header, pageSize);
  void *start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    return nullptr;
  *static_cast<std::size_t *>(start) = mapped;
  return static_cast<char *>(start) + header;
}

inline void release(void *block) {
  if (block)
    munmap(&mappedSizeOf(block), mappedSizeOf(block));
}

/// Like realloc.
inline void *grow(void *block, std::size_t size) {
  const std::size_t held = block ? mappedSizeOf(block) - header : 0;
  if (size <= held)
    return block;
  void *larger = allocate(std::max(size, 2 * held));
  if (larger && block) {
    std::memcpy(larger, block, held);
    release(block);
  }
  return larger;
}

} // namespace parloom::threads::pages
