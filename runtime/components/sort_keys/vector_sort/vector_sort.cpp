#include "../by_kind.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <limits>
#include <xmmintrin.h>

template <typename Key> static void sortKeys(Key *first, Key *last) {
  // Highway pads with the largest finite number, which would take the place of an infinity.
  if (std::numeric_limits<Key>::has_infinity) {
    last =
        std::partition(first, last, [](Key key) { return key <= std::numeric_limits<Key>::max(); });
    first = std::partition(first, last,
                           [](Key key) { return key < std::numeric_limits<Key>::lowest(); });
  }
  // Its choice of pivots raises "inexact".
  const unsigned flags = _MM_GET_EXCEPTION_STATE();
  static thread_local const hwy::Sorter sorter;
  sorter(first, last - first, hwy::SortAscending());
  _MM_SET_EXCEPTION_STATE(flags);
}

void parloom_vector_sort(void *keys, size_t count, int key_kind) {
  sortByKind(keys, key_kind, [count](auto *first) { sortKeys(first, first + count); });
}
