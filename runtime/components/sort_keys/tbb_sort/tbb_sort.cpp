#include "../by_kind.h"

#include <oneapi/tbb/parallel_sort.h>

void parloom_tbb_sort(void *keys, size_t count, int key_kind) {
  sortByKind(keys, key_kind, [count](auto *first) { tbb::parallel_sort(first, first + count); });
}
