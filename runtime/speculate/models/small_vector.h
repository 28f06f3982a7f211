// A growable array for the models' own data, which needs neither libstdc++ nor the program's heap.
#pragma once

#include "runtime/speculate/models/footprint.h"

#include <algorithm>
#include <cstdlib>

namespace parloom::speculate::models {

/// Holds `Inline` trivial items in itself, and more on the internal heap.
template <class Item, std::size_t Inline> class SmallVector {
public:
  SmallVector() = default;
  ~SmallVector() {
    if (items != inlineItems) {
      const InternalHeap internal;
      std::free(static_cast<void *>(items));
    }
  }
  SmallVector(const SmallVector &) = delete;
  SmallVector &operator=(const SmallVector &) = delete;

  [[nodiscard]] std::size_t size() const { return count; }
  Item *begin() { return items; }
  Item *end() { return items + count; }
  Item &operator[](std::size_t index) { return items[index]; }

  /// New items are not initialized.
  void resize(std::size_t newCount) {
    if (newCount > capacity)
      grow(std::max(newCount, 2 * capacity));
    count = newCount;
  }

  void append(const Item &item) {
    resize(count + 1);
    items[count - 1] = item;
  }

private:
  void grow(std::size_t newCapacity) {
    const KeepErrno keep;
    Item *larger = nullptr;
    {
      const InternalHeap internal;
      larger = static_cast<Item *>(std::malloc(newCapacity * sizeof(Item)));
      if (larger != nullptr) {
        std::copy_n(items, count, larger);
        if (items != inlineItems)
          std::free(static_cast<void *>(items));
      }
    }
    if (larger == nullptr)
      stop("runs out of memory");
    items = larger;
    capacity = newCapacity;
  }

  Item inlineItems[Inline];
  Item *items = inlineItems;
  std::size_t count = 0;
  std::size_t capacity = Inline;
};

} // namespace parloom::speculate::models
