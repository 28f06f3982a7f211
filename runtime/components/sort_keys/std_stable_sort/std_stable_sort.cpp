#include "../by_kind.h"

#include <algorithm>

void parloom_std_stable_sort(void *keys, size_t count, int key_kind) {
  sortByKind(keys, key_kind, [count](auto *first) { std::stable_sort(first, first + count); });
}
