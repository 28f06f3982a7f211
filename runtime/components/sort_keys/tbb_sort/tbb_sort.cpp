#include "../../fork_join.h"
#include "../by_kind.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_sort.h>
#include <oneapi/tbb/task_arena.h>

/// oneTBB may start a thread at any point of its work, which inherits the signal mask. So that work
/// gets a thread of its own, while the caller's takes the program's signals.
template <typename Work> static bool runWithoutSignals(Work &work) {
  const auto run = [](void *argument) -> void * {
    (*static_cast<Work *>(argument))();
    return nullptr;
  };
  pthread_t thread{};
  const sigset_t before = blockSignals();
  const bool started = pthread_create(&thread, nullptr, run, &work) == 0;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (started)
    joinThread(thread);
  return started;
}

void parloom_tbb_sort(void *keys, size_t count, int key_kind) {
  const int error = errno;
  const std::size_t wanted = threadCount();
  sortByKind(keys, key_kind, [count, wanted](auto *first) {
    auto sort = [=] {
      // Asked for more threads than it allows, oneTBB prints a warning.
      const std::size_t allowed =
          tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
      tbb::task_arena(static_cast<int>(std::min(wanted, allowed))).execute([=] {
        tbb::parallel_sort(first, first + count);
      });
    };
    if (wanted == 1 || !runWithoutSignals(sort))
      std::sort(first, first + count);
  });
  errno = error;
}
