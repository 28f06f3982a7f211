#include "runtime/threads/pool.h"

#include "runtime/common/cores.h"
#include "runtime/common/image.h"
#include "runtime/common/keep_dlerror.h"
#include "runtime/common/loader.h"
#include "runtime/common/memory_limit.h"
#include "runtime/common/workers.h"
#include "runtime/heap/heap.h"
#include "runtime/threads/crew.h"
#include "runtime/threads/seats.h"
#include "runtime/threads/tbb_library.h"
#include "runtime/threads/x86_64.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>

namespace parloom::threads {
namespace {

struct alignas(cpu::apart) {
  std::atomic<bool> isClaimed;
  std::atomic<bool> isLost;
} pool;

// The claim guards the rest.
SignalSet programMask;
unsigned workers;
bool isRunning;
/// Set once there were threads. It points to true, except in the child of any kind of fork.
bool *isFirstProcess;
/// Has a value in each thread that has used the pool.
pthread_key_t userKey;
std::atomic<unsigned> users;

bool isForkedChild() { return isFirstProcess && !*isFirstProcess; }

bool tryToClaim() { return !pool.isClaimed.exchange(true, std::memory_order_acquire); }

/// Runs what calls into libc and TBB at length, unseen by the program.
template <typename Function> void discreetly(Function function) {
  const cpu::FloatState floatState = cpu::FloatState::current();
  const KeepDlerror keepDlerror;
  int cancelState = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelState);
  function();
  pthread_setcancelstate(cancelState, nullptr);
  floatState.restore();
}

void stopIfIdle() {
  const SignalSet mask = blockSignals();
  if (tryToClaim()) {
    if (isRunning && (users == 0 || pool.isLost)) {
      discreetly(stopCrew);
      isRunning = false;
    }
    pool.isClaimed.store(false, std::memory_order_release);
  }
  restoreSignals(mask);
}

/// After pthread_exit in main, the process ends with its last thread. That must not be a worker
/// that sleeps for ever.
void forgetUser(void *) {
  if (isForkedChild())
    return hideThreadFromTbb();
  if (--users != 0)
    return;
  while (users == 0 && pool.isClaimed)
    sched_yield();
  stopIfIdle();
}

/// Runs before TBB's destructors. Workers may stay in an executable's code, but not in a library's.
void shutDown(void *) {
  pool.isLost = true;
  dl_find_object image{};
  const bool isExecutable =
      _dl_find_object(&pool, &image) == 0 && *image.dlfo_link_map->l_name == '\0';
  if (isForkedChild())
    hideThreadFromTbb();
  else if (!isExecutable)
    stopIfIdle();
  pthread_key_delete(userKey);
}

bool setUpProcess() {
  void *page = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED || madvise(page, 1, MADV_WIPEONFORK) != 0)
    return false;
  isFirstProcess = static_cast<bool *>(page);
  *isFirstProcess = true;
  return pthread_key_create(&userKey, forgetUser) == 0;
}

bool start() {
  const bool isFirstStart = !isFirstProcess;
  if (isFirstStart && !setUpProcess())
    return false;
  isRunning = startCrew(workers);
  if (!isRunning && isFirstStart)
    pthread_key_delete(userKey);
  return isRunning && (!isFirstStart || callAtExitOrUnload(shutDown));
}

bool mayUsePool() {
  if (isForkedChild())
    pool.isLost = true;
  // A handler or a trap must find the iterations before its own done, and none after.
  if (pool.isLost || cpu::FloatState::current().mayTrap() || handlesFaults() ||
      (isRunning && !stacksSuffice()) || (!isFirstProcess && !mayCallLoader() && !isNestThread()))
    return false;
  const bool isTooEarly = &__parloom_heap && !__parloom_heap.isSurveyed;
  if (workers == 0 && !isTooEarly && !mayBeInHandler(programMask))
    discreetly([] {
      workers = !memoryIsLimited() && mayLoadTbb() ? workerCount() : 1;
      pool.isLost = workers == 1;
    });
  return workers > 1;
}

} // namespace

bool poolIsBusy() { return pool.isClaimed.load(std::memory_order_relaxed); }

bool poolIsLost() { return pool.isLost.load(std::memory_order_relaxed); }

unsigned claimPool() {
  if (poolIsLost() || poolIsBusy() || cores.belongToHelpers())
    return 0;
  const SignalSet mask = blockSignals();
  if (!tryToClaim()) {
    restoreSignals(mask);
    return 0;
  }
  programMask = mask;
  if (mayUsePool())
    return workers;
  releasePool();
  return 0;
}

void releasePool() {
  const SignalSet mask = programMask;
  dismissCrew();
  pool.isClaimed.store(false, std::memory_order_release);
  restoreSignals(mask);
}

bool preparePool() {
  if (isRunning && pthread_getspecific(userKey))
    return true;
  // What follows calls malloc, which the handler may have interrupted.
  if (mayBeInHandler(programMask))
    return false;
  bool isReady = false;
  discreetly([&isReady] {
    if (!isRunning && !start())
      pool.isLost = true;
    else
      isReady = introduceThread() && pthread_setspecific(userKey, &pool) == 0;
  });
  users += isReady;
  return isReady;
}

Member beginJob(const Job &job) { return callCrew(job, ~programMask); }

} // namespace parloom::threads
