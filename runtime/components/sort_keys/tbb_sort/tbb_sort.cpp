#include "../../fork_join.h"
#include "../by_kind.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_sort.h>
#include <oneapi/tbb/task_arena.h>

void parloom_tbb_sort(void *keys, size_t count, int key_kind) {
  const int error = errno;
  // Asked for more threads than it allows, oneTBB prints a warning.
  const int threads = static_cast<int>(std::min<std::size_t>(
      threadCount(),
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)));
  sortByKind(keys, key_kind, [count, threads](auto *first) {
    if (threads == 1)
      return std::sort(first, first + count);
    // oneTBB may start a thread at any point of the sort.
    const sigset_t before = blockSignals();
    tbb::task_arena(threads).execute([=] { tbb::parallel_sort(first, first + count); });
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  });
  errno = error;
}
