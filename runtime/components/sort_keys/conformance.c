#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xmmintrin.h>

static uint64_t digestOf(const void *key, size_t size) {
  uint64_t bytes = 0;
  memcpy(&bytes, key, size);
  return (bytes ^ bytes >> 29) * 0x9e3779b97f4a7c15 >> 7;
}

#define CHECK(T, kind, value)                                                                      \
  {                                                                                                \
    T *keys = malloc((count + 1) * sizeof *keys);                                                  \
    const int key_kind = kind;                                                                     \
    uint64_t digest = 0;                                                                           \
    for (size_t at = 0; at < count; at++) {                                                        \
      keys[at] = (T)(value);                                                                       \
      digest += digestOf(keys + at, sizeof *keys);                                                 \
    }                                                                                              \
    _MM_SET_EXCEPTION_STATE(0);                                                                    \
    CALL(setting);                                                                                 \
    if (_MM_GET_EXCEPTION_STATE() != 0)                                                            \
      return 3;                                                                                    \
    for (size_t at = 0; at < count; at++) {                                                        \
      digest -= digestOf(keys + at, sizeof *keys);                                                 \
      if (at > 0 && keys[at - 1] > keys[at])                                                       \
        return 1;                                                                                  \
    }                                                                                              \
    if (digest != 0)                                                                               \
      return 2;                                                                                    \
    free(keys);                                                                                    \
  }

/// Sorts that pad with the largest value they know go wrong on these.
#define OR_EXTREME(value, least, most)                                                             \
  (rand() % 16 > 1 ? (value) : rand() % 2 == 0 ? (least) : (most))

int main(void) {
  for (int setting = 0; setting < SETTINGS; setting++)
    for (size_t count = 0; count < 100000; count = 3 * count + 1) {
      const long range = count % 2 == 0 ? 7 : RAND_MAX;
      CHECK(int32_t, 0, OR_EXTREME(rand() % range - range / 2, INT32_MIN, INT32_MAX))
      CHECK(uint32_t, 1, OR_EXTREME(rand() % range * 3, 0, UINT32_MAX))
      CHECK(int64_t, 2, OR_EXTREME((rand() % range - range / 2) * 1000003, INT64_MIN, INT64_MAX))
      CHECK(uint64_t, 3, OR_EXTREME((uint64_t)(rand() % range) << 33, 0, UINT64_MAX))
      if (keys_MAY_BE_distinct_bytes) {
        CHECK(float, 4, OR_EXTREME(rand() % range - range / 2, -INFINITY, INFINITY))
        CHECK(double, 5, OR_EXTREME((rand() % range - range / 2) / 8.0, -INFINITY, INFINITY))
      }
    }
  return 0;
}
