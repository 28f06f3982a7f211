// Containers that take their memory from the kernel, since malloc belongs to the program.
#pragma once

#include "runtime/common/span.h"
#include "runtime/heap/heap.h"
#include "runtime/speculate/model.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <sys/mman.h>

namespace parloom::speculate {

inline std::uintptr_t addressOf(const void *pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

template <typename T = std::uint8_t> T *pointerTo(std::uintptr_t address) {
  return reinterpret_cast<T *>(address);
}

/// Zeroed pages that cost nothing until they are touched. Null on failure.
inline void *mapPages(std::size_t size, int sharing = MAP_PRIVATE) {
  void *pages =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

/// Fails if anything is there already.
inline bool mapPagesAt(Span span, int protection = PROT_READ | PROT_WRITE) {
  return mmap(pointerTo(span.begin), span.size(), protection,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
              0) == pointerTo(span.begin);
}

inline constexpr const char *outOfMemory = "needs more memory than a helper may use";
inline constexpr char heapInUse[] = "finds no free addresses for its heap";

/// A growing array of plain data. Stops the stretch if it cannot grow.
template <typename T> class Array {
public:
  T *extend(std::size_t more) {
    if (count + more > capacity) [[unlikely]]
      grow(count + more);
    count += more;
    return items + count - more;
  }
  void push(const T &item) { *extend(1) = item; }
  void truncate(std::size_t size) { count = size; }

  [[nodiscard]] std::size_t size() const { return count; }
  [[nodiscard]] T *begin() const { return items; }
  [[nodiscard]] T *end() const { return items + count; }
  T &operator[](std::size_t index) const { return items[index]; }

private:
  static constexpr std::size_t maxBytes = std::size_t{1} << 30;
  static constexpr std::size_t itemSize = sizeof(T[1]);

  __attribute__((noinline)) void grow(std::size_t needed) {
    const std::size_t bytes = roundUp(2 * needed * itemSize, 16 * pageSize);
    if (bytes > maxBytes)
      stop(outOfMemory);
    void *grown =
        items ? mremap(static_cast<void *>(items), mapped, bytes, MREMAP_MAYMOVE) : mapPages(bytes);
    if (!grown || grown == MAP_FAILED)
      stop(outOfMemory);
    items = static_cast<T *>(grown);
    mapped = bytes;
    capacity = bytes / itemSize;
  }

  T *items = nullptr;
  std::size_t count = 0;
  std::size_t capacity = 0;
  std::size_t mapped = 0;
};

/// A hash table from nonzero keys to plain data that starts zeroed.
template <typename T> class Table {
public:
  struct Entry {
    std::uint64_t key;
    T value;
  };

  /// The reference lasts until the next new key.
  T &operator[](std::uint64_t key) {
    if (2 * entries.size() >= index.size()) [[unlikely]]
      rehash();
    std::uint32_t &slot = slotOf(key);
    if (slot == 0) {
      entries.push({key, {}});
      slot = entries.size();
    }
    return entries[slot - 1].value;
  }

  [[nodiscard]] bool contains(std::uint64_t key) { return index.size() != 0 && slotOf(key) != 0; }

  void clear() {
    entries.truncate(0);
    index.truncate(0);
  }

  [[nodiscard]] std::size_t size() const { return entries.size(); }
  [[nodiscard]] Entry *begin() const { return entries.begin(); }
  [[nodiscard]] Entry *end() const { return entries.end(); }

private:
  std::uint32_t &slotOf(std::uint64_t key) {
    for (std::size_t at = (key * 0x9e3779b97f4a7c15) >> 32;; ++at) {
      std::uint32_t &slot = index[at & (index.size() - 1)];
      if (slot == 0 || entries[slot - 1].key == key)
        return slot;
    }
  }

  void rehash() {
    index.extend(index.size() ? index.size() : 256);
    for (std::uint32_t &slot : index)
      slot = 0;
    for (std::size_t i = 0; i < entries.size(); ++i)
      slotOf(entries[i].key) = i + 1;
  }

  Array<Entry> entries;
  Array<std::uint32_t> index;
};

/// One zeroed T for each address, stored page by page.
template <typename T> class PerByte {
public:
  /// The reference lasts until the next new page. The rest of its page follows it.
  T &operator[](std::uintptr_t address) {
    const std::uint64_t key = address / pageSize + 1;
    Recent &known = recent[key % std::size(recent)];
    if (key != known.key) {
      std::size_t &end = pages[key];
      if (end == 0) {
        __builtin_memset(static_cast<void *>(cells.extend(pageSize)), 0, pageSize * sizeof(T));
        end = cells.size();
      }
      known = {key, end - pageSize};
    }
    return cells[known.start + address % pageSize];
  }

  [[nodiscard]] std::size_t pageCount() const { return pages.size(); }
  [[nodiscard]] bool hasPageOf(std::uintptr_t address) {
    return pages.contains(address / pageSize + 1);
  }

  void clear() {
    pages.clear();
    cells.truncate(0);
    for (Recent &known : recent)
      known = {};
  }

private:
  struct Recent {
    std::uint64_t key;
    std::size_t start;
  };

  Table<std::size_t> pages;
  Array<T> cells;
  Recent recent[64] = {};
};

} // namespace parloom::speculate
