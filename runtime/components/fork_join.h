// Runs a component's parts on threads that end with the call, and so leave the cores to the
// program's parallel regions afterwards.
#pragma once

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xmmintrin.h>

enum { MOST_THREADS = 64 };

struct ForkJoin {
  void (*work)(void *context, long part);
  void *context;
  long parts;
  long taken;
  /// The floating-point exceptions of all threads.
  unsigned raised;
};

/// May change errno.
static inline long threadCount(void) {
  // Under a limit, stacks would use up what the program may need later.
  struct rlimit space, data;
  if (getrlimit(RLIMIT_AS, &space) != 0 || getrlimit(RLIMIT_DATA, &data) != 0 ||
      space.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY)
    return 1;
  const char *setting = getenv("PARLOOM_WORKERS");
  char *rest = NULL;
  long count = strtol(setting != NULL ? setting : "", &rest, 10);
  if (*rest != '\0')
    return 1;
  unsigned long allowed[16] = {0};
  if ((setting == NULL || *setting == '\0') &&
      syscall(SYS_sched_getaffinity, 0, sizeof allowed, allowed) > 0)
    for (size_t word = 0; word < sizeof allowed / sizeof *allowed; word++)
      count += __builtin_popcountl(allowed[word]);
  return count < 1 ? 1 : count > MOST_THREADS ? (long)MOST_THREADS : count;
}

static inline void *takeParts(void *shared) {
  struct ForkJoin *job = (struct ForkJoin *)shared;
  for (long part; (part = __atomic_fetch_add(&job->taken, 1, __ATOMIC_RELAXED)) < job->parts;)
    job->work(job->context, part);
  __atomic_fetch_or(&job->raised, _MM_GET_EXCEPTION_STATE(), __ATOMIC_RELAXED);
  return NULL;
}

/// For starting threads that leave the program its signals. Returns the mask to restore.
static inline sigset_t blockSignals(void) {
  sigset_t all, before;
  sigfillset(&all);
  // Blocked, these would kill a program that handles them.
  sigdelset(&all, SIGSEGV);
  sigdelset(&all, SIGBUS);
  sigdelset(&all, SIGFPE);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  return before;
}

/// The call that a component stands in for is no point of cancellation.
static inline void joinThread(pthread_t thread) {
  int state = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
  pthread_join(thread, NULL);
  pthread_setcancelstate(state, NULL);
}

/// Calls `work` for each part below `parts`. With no threads to be had, the caller does it all.
static inline void forkJoin(long parts, void (*work)(void *, long), void *context) {
  struct ForkJoin job = {work, context, parts, 0, 0};
  pthread_t threads[MOST_THREADS];
  const int error = errno;
  const long wanted = parts > 1 ? threadCount() : 1;
  long started = 0;
  const sigset_t before = blockSignals();
  while (started + 1 < wanted && started + 1 < parts &&
         pthread_create(&threads[started], NULL, takeParts, &job) == 0)
    started++;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  takeParts(&job);
  while (started > 0)
    joinThread(threads[--started]);
  _MM_SET_EXCEPTION_STATE(job.raised);
  errno = error;
}
