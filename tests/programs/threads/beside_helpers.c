// A threaded loop, then a speculative one that calls it.
#include "threads/fill.h"
#include <pthread.h>
#include <unistd.h>

static void *idle(void *unused) {
  pause();
  return unused;
}

__attribute__((noinline)) static void report(void) {
  for (int i = 0; i < TRIPS; i++)
    printf("%lx\n", digest(i, 400));
}

int main(int argc, char **argv) {
  pthread_t thread;
  show(0);
  if (asked(argv, "thread"))
    pthread_create(&thread, NULL, idle, NULL);
  report();
  show(1);
}
