// Leaves the loop without returning, from its body or from its tail.
#include "work.h"
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf escape;
static unsigned long out[TRIPS], digest;
static int jumps, aborts, appended, from_body = -1, from_tail = -1;

static void dump(void) {
  printf("%d appended, digest %lx\n", appended, digest);
  for (int i = 0; i < TRIPS; i++)
    printf("%lx\n", out[i]);
}

static void leave(void) {
  if (jumps)
    longjmp(escape, 1);
  if (aborts)
    abort();
  exit(3);
}

static void append(unsigned long h) {
  digest = digest * 31 + h;
  if (appended++ == from_tail)
    leave();
}

__attribute__((noinline)) static void fill(void) {
  for (int i = 0; i < TRIPS; i++) {
    out[i] = work(i);
    printf("%d done\n", i);
    if (i == from_body)
      leave();
    append(out[i]);
  }
}

int main(int argc, char **argv) {
  jumps = asked(argv, "longjmp"), aborts = asked(argv, "abort");
  if (asked(argv, "body"))
    from_body = atoi(argv[1]);
  if (asked(argv, "tail"))
    from_tail = atoi(argv[1]);
  atexit(dump);
  if (setjmp(escape)) {
    dump();
    from_body = -1;
  }
  fill();
}
