// Signals that arrive during a threaded loop, and loops that run during a signal.
#include "threads/fill.h"
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

static unsigned long cells[CELLS];
static long divisors[CELLS];
static sigjmp_buf escape;

__attribute__((noinline)) static void divide(long count) {
  for (long i = 0; i < count; i++)
    cells[i] = (churn(i, 4000) | 1UL << 63) / divisors[i];
}

static void leave(int signal) { siglongjmp(escape, signal); }
static void compute(int signal) { show(signal); }

/// What is left of an old signal frame may be taken for a live one.
__attribute__((noinline)) static void wipeStack(void) {
  char bytes[1 << 16];
  explicit_bzero(bytes, sizeof bytes);
}

static void ringSoon(void) {
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 3000}}, NULL);
}

/// In order, the cells that are done come first.
static void printWhetherInOrder(void) {
  int gaps = 0;
  for (int i = 1; i < CELLS; i++)
    gaps += cells[i] != 0 && cells[i - 1] == 0;
  printf("gaps: %d\n", gaps);
}

int main(int argc, char **argv) {
  if (asked(argv, "inside")) {
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = compute}, NULL);
    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = compute, .sa_flags = SA_NODEFER}, NULL);
    raise(SIGUSR1);
    raise(SIGUSR2);
    wipeStack();
    show(1);
    raise(SIGUSR1);
    return 0;
  }
  show(0);
  if (asked(argv, "blocks")) {
    // A worker that took the signal would end the process.
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, NULL);
    kill(getpid(), SIGTERM);
    fill(cells, 1, 40000);
    sigprocmask(SIG_BLOCK, NULL, &set);
    printf("%d %d\n", sigismember(&set, SIGINT), sigwaitinfo(&set, NULL));
  }
  if (asked(argv, "jumps")) {
    signal(SIGALRM, leave);
    if (sigsetjmp(escape, 1) == 0) {
      ringSoon();
      fill(cells, 1, 40000);
      pause();
    }
    printWhetherInOrder();
    show(2);
  }
  if (asked(argv, "endless")) {
    ringSoon();
    fill(cells, 1, 1L << 50);
  }
  if (asked(argv, "faults")) {
    for (int i = 0; i < CELLS; i++)
      divisors[i] = i == 600 ? 0 : argc;
    if (asked(argv, "handled"))
      signal(SIGFPE, leave);
    if (sigsetjmp(escape, 1) == 0)
      divide(CELLS - argc);
    printWhetherInOrder();
  }
  printf("%d\n", cells[CELLS - 1] == 1);
}
