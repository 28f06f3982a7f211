// A loop with large frames, beside large thread-locals or after the stack's limit has grown.
#include "threads/fill.h"
#include <pthread.h>
#include <sys/resource.h>

#ifndef FRAME_BYTES
enum { LOCAL_BYTES = 7 << 20, FRAME_BYTES = 2 << 20 };
#endif

_Thread_local char own[LOCAL_BYTES];
static unsigned long results[64];

__attribute__((noinline)) static unsigned long deep(unsigned long seed) {
  unsigned char frame[FRAME_BYTES];
  for (long at = 0; at < FRAME_BYTES; at++)
    frame[at] = at * seed + (at >> 7);
  return frame[seed * 512 % FRAME_BYTES];
}

__attribute__((noinline)) static void descend(long count) {
  for (long at = 0; at < count; at++)
    results[at] = deep(at);
}

static void *fillOnce(void *cells) {
  fill(cells, 1, 400);
  return NULL;
}

static int fillOnSmallestStack(void) {
  static unsigned long cells[CELLS];
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 16384);
  if (pthread_create(&thread, &attributes, fillOnce, cells) != 0 || pthread_join(thread, NULL) != 0)
    return 1;
  return printf("%lx\n", cells[CELLS - 1]) < 0;
}

int main(int argc, char **argv) {
  own[argc % LOCAL_BYTES] = 1;
  show(0);
  if (asked(argv, "small"))
    return fillOnSmallestStack();
  struct rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = asked(argv, "raises") ? 64 << 20 : limit.rlim_cur;
  setrlimit(RLIMIT_STACK, &limit);
  descend(60 + argc);
  printf("%lu\n", results[59]);
}
