#include "../by_kind.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <limits>
#include <pthread.h>
#include <xmmintrin.h>

template <typename Key> static void sortKeys(Key *first, Key *last) {
  // Highway pads with the largest finite number, which would take the place of an infinity.
  if (std::numeric_limits<Key>::has_infinity) {
    last =
        std::partition(first, last, [](Key key) { return key <= std::numeric_limits<Key>::max(); });
    first = std::partition(first, last,
                           [](Key key) { return key < std::numeric_limits<Key>::lowest(); });
  }
  // Its choice of pivots raises "inexact", and draws from getrandom, a point of cancellation.
  const unsigned floatState = _mm_getcsr();
  _MM_SET_EXCEPTION_MASK(_MM_MASK_MASK);
  int cancelState = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelState);
  hwy::Sorter()(first, last - first, hwy::SortAscending());
  pthread_setcancelstate(cancelState, nullptr);
  _mm_setcsr(floatState);
}

void parloom_vector_sort(void *keys, size_t count, int key_kind) {
  sortByKind(keys, key_kind, [count](auto *first) { sortKeys(first, first + count); });
}
