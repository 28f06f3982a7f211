#include "../by_kind.h"

#include <algorithm>

void parloom_std_sort(void *keys, size_t count, int key_kind) {
  sortByKind(keys, key_kind, [count](auto *first) { std::sort(first, first + count); });
}
