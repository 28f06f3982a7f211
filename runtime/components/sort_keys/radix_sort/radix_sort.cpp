#include "../by_kind.h"

#include <boost/sort/spreadsort/spreadsort.hpp>

void parloom_radix_sort(void *keys, size_t count, int key_kind) {
  sortByKind(keys, key_kind,
             [count](auto *first) { boost::sort::spreadsort::spreadsort(first, first + count); });
}
