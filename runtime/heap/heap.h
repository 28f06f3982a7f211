// The executable's malloc family. It forwards to the allocator that the program would have used,
// except in tracked code and for blocks that a helper allocated. Only executables link it, so a
// process has one, however many of its libraries hold a runtime.
#pragma once

#include "runtime/common/pages.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace parloom::heap {

/// Helpers allocate here, and their surviving blocks keep the address.
inline constexpr std::uintptr_t zoneBegin = 0x5000'0000'0000;
inline constexpr std::uintptr_t zoneEnd = 0x5100'0000'0000;

inline bool isHeapFunction(std::string_view name) {
  constexpr std::string_view names[] = {"malloc", "calloc",        "realloc",
                                        "free",   "aligned_alloc", "posix_memalign"};
  return std::ranges::find(names, name) != std::end(names);
}

/// The pages that hold one record's surviving blocks.
struct Slice {
  std::uintptr_t begin;
  std::size_t pages;
  std::atomic<std::size_t> liveBlocks;

  /// For each page, the number of live blocks on it.
  std::atomic<std::uint16_t> *blocksOnPage() {
    return reinterpret_cast<std::atomic<std::uint16_t> *>(this + 1);
  }
};

/// Precedes a block in the zone.
struct BlockHeader {
  Slice *slice;
  /// In the form of a chunk that glibc mapped, so that its malloc_usable_size gives the answer.
  std::size_t chunkSize;

  static BlockHeader &of(void *block) { return static_cast<BlockHeader *>(block)[-1]; }
  [[nodiscard]] std::size_t size() const { return (chunkSize & ~std::size_t{7}) - sizeof *this; }
  void setSize(std::size_t size) { chunkSize = (((size + 15) & ~size_t{15}) + sizeof *this) | 2; }
};

struct Allocator {
  void *(*allocate)(std::size_t size, std::size_t alignment, bool zeroed);
  void *(*resize)(void *block, std::size_t size);
  void (*release)(void *block);
};

struct Heap {
  /// Takes every request while tracked code runs.
  const Allocator *tracked;
  /// Whether all of the process's requests come here, and go on to glibc.
  bool interposesGlibc;
  /// Whether that is known yet. Libraries' constructors run earlier.
  bool isSurveyed;
  /// Whether addresses in the zone are helpers' blocks.
  bool ownsZone;
  std::atomic<std::size_t> liveSlices;
};

} // namespace parloom::heap

/// Weak, for a library that is loaded by an executable built without Parloom.
extern "C" __attribute__((weak, visibility("default"))) parloom::heap::Heap __parloom_heap;
