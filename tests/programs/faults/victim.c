// A loop for helpers, with blocks that outlive it, a tail and output; and then one for threads.
#include "work.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static volatile sig_atomic_t signals;
static unsigned long *kept[TRIPS], grid[4000];

static void count(int signal) { signals += signal != 0; }

__attribute__((noinline)) static void report(void) {
  double sum = 0;
  for (int trip = 0; trip < TRIPS; trip++) {
    kept[trip] = malloc(5000);
    *kept[trip] = work(trip);
    sum += 1.0 / (double)(*kept[trip] | 1);
    if (printf("%300lx\n", *kept[trip]) < 0) {
      fprintf(stderr, "trip %d: error %d\n", trip, errno);
      exit(3);
    }
  }
  printf("%a\n", sum);
}

__attribute__((noinline)) static void fill(unsigned long seed) {
  for (int at = 0; at < 4000; at++)
    grid[at] = churn(grid[at] + seed + at, 1000);
}

int main(int argc, char **argv) {
  const struct sigaction counting = {.sa_handler = count, .sa_flags = SA_RESTART};
  for (int at = 0; at < 3 && asked(argv, "handles"); at++)
    sigaction((int[]){SIGINT, SIGTERM, SIGALRM}[at], &counting, NULL);
  // Tells the injector to begin.
  getpriority(PRIO_PROCESS, 0);
  report();
  for (int round = 0; round < 10; round++) {
    fill(*kept[TRIPS - 1 - round * argc]);
    printf("%lx\n", grid[round * 399]);
  }
  printf("%d signals\n", signals);
  return fflush(stdout) != 0;
}
