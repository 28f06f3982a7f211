#pragma once

#include <cstdint>

template <typename Sort> static void sortByKind(void *keys, int kind, Sort sort) {
  switch (kind) {
  case 0:
    return sort(static_cast<std::int32_t *>(keys));
  case 1:
    return sort(static_cast<std::uint32_t *>(keys));
  case 2:
    return sort(static_cast<std::int64_t *>(keys));
  case 3:
    return sort(static_cast<std::uint64_t *>(keys));
  case 4:
    return sort(static_cast<float *>(keys));
  default:
    return sort(static_cast<double *>(keys));
  }
}
