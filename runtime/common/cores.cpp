#include "runtime/common/cores.h"

#include "runtime/common/keep_errno.h"

#include <sched.h>
#include <sys/single_threaded.h>
#include <sys/stat.h>
#include <unistd.h>

namespace parloom {

constinit Cores cores{};

bool programHasOneThread() {
  if (__libc_single_threaded)
    return true;
  const KeepErrno keepErrno;
  // The child of a fork has none of the pool's threads.
  const bool hasPool = cores.poolProcess == getpid();
  const unsigned ours = cores.poolThreads;
  // A thread that is still starting may hold a lock of malloc or the loader.
  while (hasPool && cores.awaitedThreads != 0)
    sched_yield();
  // This folder has two links, and one more for each thread.
  struct stat tasks{};
  return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 3 + (hasPool ? ours : 0) &&
         cores.poolThreads == ours;
}

} // namespace parloom
