// qsort and bsearch run as they are, on the tracked version of the comparator.
#include "runtime/speculate/models/footprint.h"

#include <cstdlib>

namespace parloom::speculate::models {
namespace {

using Compare = int (*)(const void *, const void *);
using CompareWith = int (*)(const void *, const void *, void *);

template <class Function> Function tracked(Function function) {
  return reinterpret_cast<Function>(trackedVersionOf(reinterpret_cast<const void *>(function)));
}

/// An element that stays in place counts as written too, which is harmless since it was read.
void declareSorted(void *array, std::size_t size) {
  noteRead(array, size);
  noteWrite(array, size);
}

/// On its first large array, qsort asks the kernel for the size of memory, which a helper cannot.
void primeQsort() {
  static bool primed = false;
  if (primed)
    return;
  primed = true;
  const KeepErrno keep;
  static long large[128];
  std::qsort(large, 128, sizeof(long), [](const void *, const void *) { return 0; });
}

ModelHooks hooks{primeQsort, nullptr, nullptr, nullptr, nullptr};

[[gnu::constructor(101)]] void addHooks() { addModelHooks(hooks); }

} // namespace

MODEL(void, qsort, void *array, std::size_t count, std::size_t size, Compare compare) {
  if (count < 2)
    return;
  declareSorted(array, count * size);
  std::qsort(array, count, size, tracked(compare));
}

MODEL(void, qsort_r, void *array, std::size_t count, std::size_t size, CompareWith compare,
      void *context) {
  if (count < 2)
    return;
  declareSorted(array, count * size);
  qsort_r(array, count, size, tracked(compare), context);
}

MODEL(void *, bsearch, const void *key, const void *array, std::size_t count, std::size_t size,
      Compare compare) {
  return count == 0 ? nullptr : std::bsearch(key, array, count, size, tracked(compare));
}

} // namespace parloom::speculate::models
